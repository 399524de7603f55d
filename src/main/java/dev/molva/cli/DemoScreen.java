package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;

/** Prints the demo's live posts and alerts and, after every few posts, the brands' totals. */
final class DemoScreen {
  private static final int POSTS_PER_TABLE = 40;
  private static final int TEXT_WIDTH = 110;

  private final Stdout out;
  private final Map<String, JsonNode> lastDay = new TreeMap<>();
  private final @Nullable String dashboardUrl;
  private long history;
  private long posts;
  private long mentions;

  DemoScreen(Stdout out, @Nullable String dashboardUrl) {
    this.out = out;
    this.dashboardUrl = dashboardUrl;
  }

  /** The first so many posts are history, and are not printed. */
  void passOver(long count) {
    history = count;
    out.line("Scoring " + count + " made-up posts of the last two days. Live ones follow.");
    invite();
  }

  boolean isLive() {
    return history == 0;
  }

  void post(JsonNode event) {
    if (history > 0) {
      history--;
      return;
    }
    if (posts > 0 && posts % POSTS_PER_TABLE == 0) {
      totals();
    }
    posts++;
    out.line(StringUtils.abbreviate(printable(event.path("text")), "…", TEXT_WIDTH));
    for (JsonNode brand : event.path("brands")) {
      mentions++;
      String label = brand.path("label").asText();
      out.line(
          String.format(
              Locale.ROOT,
              "    %-12s %s %+.2f",
              printable(brand.path("brand")),
              coloured(label),
              brand.path("score").asDouble()));
    }
  }

  void alert(JsonNode event) {
    out.line(
        String.format(
            Locale.ROOT,
            "\n%s %s: %d negative posts against the usual %.1f, about %s",
            Ansi.AUTO.string("@|bold,red ALERT|@"),
            printable(event.path("brand")),
            event.path("negative").asLong(),
            event.path("expected").asDouble(),
            event.path("topics").valueStream().map(DemoScreen::printable).toList()));
    invite();
  }

  /** Repeated, because the posts scroll it away. */
  private void invite() {
    out.line(dashboardUrl == null ? "" : "Dashboard: " + dashboardUrl + "\n");
  }

  void window(JsonNode event) {
    if (event.path("window").asText().equals("last-24h")) {
      lastDay.put(printable(event.path("brand")), event);
    }
  }

  /** Whether that many posts have been scored, and the totals hold them all. */
  boolean hasCounted(long wanted) {
    return posts >= wanted
        && lastDay.values().stream().mapToLong(DemoScreen::volume).sum() >= mentions;
  }

  void totals() {
    out.line("\nLast 24 hours   negative  neutral  positive     net");
    lastDay.entrySet().stream()
        .sorted(Comparator.comparingDouble(e -> -e.getValue().path("net_sentiment").asDouble()))
        .forEach(
            entry ->
                out.line(
                    String.format(
                        Locale.ROOT,
                        "  %-13s %8d %8d %9d %+7.2f",
                        entry.getKey(),
                        entry.getValue().path("negative").asLong(),
                        entry.getValue().path("neutral").asLong(),
                        entry.getValue().path("positive").asLong(),
                        entry.getValue().path("net_sentiment").asDouble())));
    invite();
  }

  private static long volume(JsonNode window) {
    return window.path("negative").asLong()
        + window.path("neutral").asLong()
        + window.path("positive").asLong();
  }

  private static String coloured(String label) {
    String style = label.equals("negative") ? "red" : label.equals("positive") ? "green" : "faint";
    return Ansi.AUTO.string("@|%s %-8s|@".formatted(style, label));
  }

  /** Anyone may ingest into a running demo, and a post must not drive the terminal. */
  private static String printable(JsonNode text) {
    return text.asText().replaceAll("\\p{Cc}+", " ");
  }
}
