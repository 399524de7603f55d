package dev.molva.web;

import dev.molva.Resources;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The dashboard's own files, from the jar. They hold no data, so anybody may have them. */
final class Page {
  static final String PREFIX = "/page/";

  /** Nothing is loaded from elsewhere, and no string can become a script or an element. */
  static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
          + " base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
          + " require-trusted-types-for 'script'; trusted-types 'none'";

  private static final String FOLDER = "dev/molva/web/page/";
  private static final Pattern FILE = Pattern.compile(PREFIX + "([a-z]+\\.(js|css|svg))");
  private static final Map<String, String> TYPES =
      Map.of("js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");
  private static final String CHARTS =
      "META-INF/resources/webjars/uplot/"
          + Resources.read("META-INF/maven/org.webjars.npm/uplot/pom.properties")
              .replaceFirst("(?s).*\\bversion=(\\S+).*", "$1");
  private static final Map<String, String> BORROWED =
      Map.of(
          "uplot.js", CHARTS + "/dist/uPlot.esm.js", "uplot.css", CHARTS + "/dist/uPlot.min.css");

  private Page() {}

  static Response index(int status) {
    return new Response(status, "text/html; charset=utf-8", Resources.read(FOLDER + "index.html"));
  }

  static Response file(String path) {
    Matcher name = FILE.matcher(path);
    if (name.matches()) {
      String resource = BORROWED.getOrDefault(name.group(1), FOLDER + name.group(1));
      if (Page.class.getResource("/" + resource) != null) {
        String type = TYPES.get(name.group(2)) + "; charset=utf-8";
        return new Response(200, type, Resources.read(resource));
      }
    }
    return Response.text(404, "Not found");
  }
}
