package dev.molva.web;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.dashboard.Dashboard;
import dev.molva.dashboard.Period;
import dev.molva.dashboard.PostSearch;
import dev.molva.dashboard.Scope;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The dashboard's figures and posts as CSV, written a step or a page at a time. */
record Exports(Dashboard dashboard, Sheet.Separator separator) {
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

  void figures(Period period, Scope scope, Writer out) throws IOException {
    List<String> columns =
        new ArrayList<>(List.of(timeColumn("start"), timeColumn("end"), "brand"));
    for (String prefix : List.of("", "originals_", "reach_")) {
      List.of("negative", "neutral", "positive", "net_sentiment")
          .forEach(name -> columns.add(prefix + name));
    }
    Sheet sheet = new Sheet(out, separator, columns);
    for (int step = 0; step < period.steps(); step++) {
      String start = time(Instant.ofEpochMilli(period.edges().get(step)));
      String end = time(Instant.ofEpochMilli(period.edges().get(step + 1)));
      for (Map.Entry<String, Totals> brand : dashboard.step(period, step, scope).entrySet()) {
        List<Object> cells = new ArrayList<>(List.of(start, end, brand.getKey()));
        Totals totals = brand.getValue();
        for (Counts c : List.of(totals.posts(), totals.originals(), totals.reach())) {
          cells.addAll(List.<Number>of(c.negative(), c.neutral(), c.positive(), c.netSentiment()));
        }
        sheet.row(cells.toArray());
      }
    }
  }

  /** A row for each brand of a post that the search is about, or one for a post with no brand. */
  void posts(PostSearch search, Writer out) throws IOException {
    String columns =
        "key source author url brand label score own_account topics retweet reach rating text";
    List<String> header = new ArrayList<>(List.of(columns.split(" ")));
    header.add(0, timeColumn("created_at"));
    Sheet sheet = new Sheet(out, separator, header);
    PostSearch.Cursor cursor = null;
    do {
      dashboard.look();
      PostSearch.Page page = dashboard.posts(search, cursor, PostSearch.LARGEST_PAGE);
      for (JsonNode post : page.posts()) {
        for (JsonNode verdict : search.verdicts(post)) {
          postRow(sheet, post, verdict);
        }
      }
      cursor = page.next();
    } while (cursor != null);
  }

  private void postRow(Sheet sheet, JsonNode post, JsonNode verdict) throws IOException {
    sheet.row(
        time(Instant.parse(post.path("created_at").asText())),
        cell(post.path("key")),
        cell(post.path("source")),
        cell(post.path("author")),
        cell(post.path("url")),
        cell(verdict.path("brand")),
        cell(verdict.path("label")),
        cell(verdict.path("score")),
        verdict.path("own_account").asBoolean(),
        post.path("topics").valueStream().map(JsonNode::asText).collect(Collectors.joining(" ")),
        post.path("retweet").asBoolean(),
        cell(post.path("reach")),
        cell(post.path("rating")),
        cell(post.path("text")));
  }

  private static Object cell(JsonNode value) {
    return value.isNumber() ? value.numberValue() : value.asText();
  }

  /** A spreadsheet takes a time with an offset for text, so the zone is in the column's name. */
  private String timeColumn(String name) {
    return name + " (" + dashboard.zone() + ")";
  }

  private String time(Instant time) {
    return TIME.format(time.atZone(dashboard.zone()));
  }
}
