package dev.molva.replay;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.model.Label;
import dev.molva.scoring.Confusion;
import dev.molva.scoring.Counts;
import dev.molva.serde.Json;
import dev.molva.stream.Topics;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a replay changed. {@code docs/replay.md} describes the fields. */
public final class Report {
  private final ObjectNode json;

  Report(Plan plan, Topics topics, Comparison comparison) {
    Changes changes = comparison.changes;
    List<Changes.Move> moves = changes.moves();
    json = describe(plan);
    json.remove("stage");
    changes.liveModels.forEach(json.putArray("live_models")::add);
    json.putObject("topics")
        .put("scored", topics.scored())
        .put("brand_sentiment", topics.brandSentiment())
        .put("rejected", topics.rejected());
    json.putObject("posts")
        .put("scored", comparison.scored)
        .put("rejected", comparison.rejected)
        .put("compared", changes.postLabels.total())
        .put("superseded", comparison.superseded)
        .put("without_live_result", comparison.onlyReplayed)
        .put("identical", changes.identical)
        .put("label_changed", changed(changes.postLabels))
        .put("lexicon_changed", changes.lexiconChanged)
        .put("topics_changed", changes.topicsChanged);
    json.putObject("mentions")
        .put("compared", changes.brandLabels.total())
        .put("label_changed", changed(changes.brandLabels))
        .put("found", changes.mentionsFound)
        .put("dropped", changes.mentionsDropped);
    ObjectNode input =
        json.putObject("input")
            .put("complete", comparison.removedBeforeMs.isEmpty() && comparison.lost == 0)
            .put("missing_posts", comparison.lost)
            .put("unreadable_records", comparison.unreadable);
    comparison.removedBeforeMs.ifPresent(timeMs -> input.put("removed_before", time(timeMs)));
    json.put("largest_score_change", moves.isEmpty() ? 0 : round(moves.get(0).size()));
    putTable(json.putObject("post_labels"), changes.postLabels);
    putTable(json.putObject("mention_labels"), changes.brandLabels);
    ArrayNode brands = json.putArray("brands");
    for (Changes.Shift shift : changes.shifts()) {
      ObjectNode brand =
          brands.addObject().put("brand", shift.brand()).put("shift", round(shift.size()));
      putTally(brand.putObject("live"), shift.live());
      putTally(brand.putObject("replay"), shift.replay());
    }
    ArrayNode moved = json.putArray("moved_most");
    for (Changes.Move move : moves) {
      ObjectNode post = moved.addObject().put("key", move.key()).put("brand", move.brand());
      putSaid(post.putObject("live"), move.live());
      putSaid(post.putObject("replay"), move.replay());
      post.put("text", move.excerpt());
    }
    if (changes.liveAccuracy.total() > 0) {
      ObjectNode accuracy = json.putObject("accuracy").put("posts", changes.liveAccuracy.total());
      putMeasures(accuracy.putObject("live"), changes.liveAccuracy);
      putMeasures(accuracy.putObject("replay"), changes.replayAccuracy);
    }
  }

  public ObjectNode json() {
    return json;
  }

  /** A null end of the range is open. */
  public static ObjectNode describe(Plan plan) {
    return Json.MAPPER
        .createObjectNode()
        .put("name", plan.name())
        .put("stage", plan.stage().name().toLowerCase(Locale.ROOT))
        .put("started_at", time(plan.startedAtMs()))
        .put("from", time(plan.range().fromMs()))
        .put("to", time(plan.range().toMs()))
        .put("model", plan.setup().model());
  }

  private static long changed(Confusion table) {
    long same = 0;
    for (Label label : Label.values()) {
      same += table.count(label, label);
    }
    return table.total() - same;
  }

  private static void putTable(ObjectNode target, Confusion table) {
    for (Label live : Label.values()) {
      ObjectNode row = target.putObject(live.key());
      for (Label replay : Label.values()) {
        row.put(replay.key(), table.count(live, replay));
      }
    }
  }

  private static void putTally(ObjectNode target, Changes.Tally tally) {
    Counts mentions = tally.mentions();
    target
        .put("mentions", mentions.total())
        .put("negative", mentions.negative())
        .put("neutral", mentions.neutral())
        .put("positive", mentions.positive())
        .put("net_sentiment", round(mentions.netSentiment()))
        .put("mean_score", round(tally.meanScore()));
  }

  private static void putSaid(ObjectNode target, Result.Said said) {
    target.put("label", said.label().key()).put("score", said.score());
  }

  private static void putMeasures(ObjectNode target, Confusion confusion) {
    target
        .put("accuracy", round(confusion.accuracy()))
        .put("macro_f1", round(confusion.macroF1()))
        .put("fpn", round(confusion.fpn()));
  }

  private static @Nullable String time(@Nullable Long timeMs) {
    return timeMs == null ? null : Instant.ofEpochMilli(timeMs).toString();
  }

  private static double round(double value) {
    return Math.round(value * 1e6) / 1e6;
  }
}
