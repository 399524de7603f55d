package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.scoring.Breakdown;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import dev.molva.stream.StoredTotals;
import java.util.Map;

/** A window's totals from its event, and to and from the index. The sum of scores is not kept. */
final class Tallies {
  /** Raise this with any change to the bytes, and every index is rebuilt. */
  static final int FORM = 2;

  private Tallies() {}

  /**
   * Release 0.1.0 knew no retweets or reach, so each of its posts is an original that reached 1.
   */
  static Totals of(JsonNode event) {
    return new Totals(
        counts(event),
        0,
        counts(event.hasNonNull("originals") ? event.get("originals") : event),
        counts(event.hasNonNull("reach") ? event.get("reach") : event),
        breakdown(event.path("by_source")),
        breakdown(event.path("by_topic")));
  }

  private static Counts counts(JsonNode node) {
    return new Counts(
        node.path("negative").asLong(),
        node.path("neutral").asLong(),
        node.path("positive").asLong());
  }

  private static Breakdown breakdown(JsonNode node) {
    return new Breakdown(
        node.propertyStream()
            .sorted(Map.Entry.comparingByKey(Breakdown::compare))
            .map(entry -> new Breakdown.Part(entry.getKey(), counts(entry.getValue())))
            .filter(part -> !part.counts().isZero())
            .toList());
  }

  static byte[] bytes(Totals totals) {
    return StoredTotals.SERDE.serializer().serialize("", totals);
  }

  static Totals parse(byte[] bytes) {
    return StoredTotals.SERDE.deserializer().deserialize("", bytes);
  }
}
