package dev.molva.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.errorprone.annotations.FormatMethod;
import dev.molva.model.Label;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A report for a person. It is made from the JSON one, so the two cannot disagree. */
public final class ReportText {
  private static final int MOST_BRANDS = 30;

  private final JsonNode report;
  private final StringBuilder text = new StringBuilder();

  private ReportText(JsonNode report) {
    this.report = report;
  }

  public static String of(Report report) {
    ReportText page = new ReportText(report.json());
    page.summary();
    page.gaps();
    if (page.count("/posts/compared") > 0) {
      page.labels("Posts", "posts", "post_labels");
      page.labels("Brand mentions", "mentions", "mention_labels");
      page.brands();
      page.moves();
      page.accuracy();
    }
    return page.text.toString().stripTrailing();
  }

  /** Of a plan's description, or a report. */
  public static String range(JsonNode replay) {
    String from = replay.hasNonNull("from") ? " from " + replay.get("from").asText() : "";
    String to = replay.hasNonNull("to") ? " before " + replay.get("to").asText() : "";
    return from.isEmpty() && to.isEmpty() ? "all posts" : "posts created" + from + to;
  }

  private void summary() {
    line("Replay %s: %s", report.path("name").asText(), range(report));
    String live =
        report
            .path("live_models")
            .valueStream()
            .map(JsonNode::asText)
            .collect(Collectors.joining(", "));
    line("Model: %s%s", report.path("model").asText(), live.isEmpty() ? "" : "; live: " + live);
    line("%,d posts scored into %s", count("/posts/scored"), report.at("/topics/scored").asText());
    line(
        "%,d compared with their live results, and %,d of those are identical",
        count("/posts/compared"), count("/posts/identical"));
    if (count("/posts/compared") > count("/posts/identical")) {
      line("Largest change of a score: %.6f", report.path("largest_score_change").asDouble());
    }
    note("/posts/lexicon_changed", "have other lexicon scores or terms");
    note("/posts/topics_changed", "have other topics");
    note("/mentions/found", "brand mentions are new");
    note("/mentions/dropped", "brand mentions are gone");
  }

  private void gaps() {
    note("/posts/superseded", "were edited or deleted since, and are not compared");
    note("/posts/without_live_result", "have no live result to compare with");
    note("/posts/rejected", "were rejected: see " + report.at("/topics/rejected").asText());
    note("/input/unreadable_records", "input records could not be read with these settings");
    JsonNode input = report.path("input");
    if (!input.path("complete").asBoolean()) {
      text.append("\nINCOMPLETE.");
      if (input.has("removed_before")) {
        text.append(" Retention has removed input that was written before ")
            .append(input.get("removed_before").asText())
            .append('.');
      }
      if (count("/input/missing_posts") > 0) {
        line(
            " At least %,d posts of the range were scored live, but are gone from the input topics.",
            count("/input/missing_posts"));
      } else {
        line(" Posts of the range may have been among it.");
      }
    }
  }

  private void labels(String title, String counts, String table) {
    line(
        "%n%s: %,d of %,d changed label",
        title, count("/" + counts + "/label_changed"), count("/" + counts + "/compared"));
    line("  %-13s %10s %10s %10s", "live \\ replay", "negative", "neutral", "positive");
    for (Label live : Label.values()) {
      JsonNode row = report.path(table).path(live.key());
      line(
          "  %-13s %,10d %,10d %,10d",
          live.key(),
          row.path("negative").asLong(),
          row.path("neutral").asLong(),
          row.path("positive").asLong());
    }
  }

  private void brands() {
    JsonNode brands = report.path("brands");
    if (brands.isEmpty()) {
      return;
    }
    line("%n%-22s %21s %23s", "Brands", "mentions", "net sentiment");
    line("%-22s %10s %10s %7s %7s %7s", "", "live", "replay", "live", "replay", "shift");
    for (JsonNode brand : brands.valueStream().limit(MOST_BRANDS).toList()) {
      line(
          "  %-20s %,10d %,10d %+7.3f %+7.3f %+7.3f",
          StringUtils.abbreviate(printable(brand.path("brand")), "…", 20),
          brand.at("/live/mentions").asLong(),
          brand.at("/replay/mentions").asLong(),
          brand.at("/live/net_sentiment").asDouble(),
          brand.at("/replay/net_sentiment").asDouble(),
          brand.path("shift").asDouble());
    }
    if (brands.size() > MOST_BRANDS) {
      line("  and %,d with fewer mentions, which --json lists", brands.size() - MOST_BRANDS);
    }
  }

  private void moves() {
    if (!report.path("moved_most").isEmpty()) {
      line("%nMoved most");
    }
    for (JsonNode move : report.path("moved_most")) {
      line(
          "  %s, %s: %s %+.3f -> %s %+.3f%n    %s",
          printable(move.path("key")),
          move.hasNonNull("brand") ? printable(move.path("brand")) : "overall",
          move.at("/live/label").asText(),
          move.at("/live/score").asDouble(),
          move.at("/replay/label").asText(),
          move.at("/replay/score").asDouble(),
          printable(move.path("text")));
    }
  }

  private void accuracy() {
    if (report.has("accuracy")) {
      line("%nAgainst the labels of %,d posts", count("/accuracy/posts"));
      line("  %-7s %9s %9s %7s", "", "accuracy", "macro-F1", "FPN");
      for (String side : List.of("live", "replay")) {
        JsonNode measures = report.path("accuracy").path(side);
        line(
            "  %-7s %9.1f %9.1f %7.1f",
            side,
            measures.path("accuracy").asDouble(),
            measures.path("macro_f1").asDouble(),
            measures.path("fpn").asDouble());
      }
    }
  }

  /** A post could otherwise break the layout, or drive the terminal. */
  private static String printable(JsonNode users) {
    return users.asText().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]+", " ");
  }

  private void note(String pointer, String what) {
    if (count(pointer) > 0) {
      line("%,d %s", count(pointer), what);
    }
  }

  private long count(String pointer) {
    return report.at(pointer).asLong();
  }

  @FormatMethod
  private void line(String format, Object... values) {
    text.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
