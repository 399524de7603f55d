package dev.molva.serde;

import dev.molva.scoring.Totals;
import java.time.Instant;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** Windows as records of {@code schemas/BrandSentiment.avsc}. */
public final class WindowEvents {
  private WindowEvents() {}

  /** For registering the schema. */
  public static GenericRecord blank() {
    return window("", "", Instant.EPOCH, Instant.EPOCH, Totals.ZERO);
  }

  public static GenericRecord window(
      String brand, String window, Instant start, Instant end, Totals totals) {
    GenericRecord event = new GenericData.Record(Events.BRAND_SENTIMENT);
    event.put("brand", brand);
    event.put("window", window);
    event.put("start", start.toEpochMilli());
    event.put("end", end.toEpochMilli());
    event.put("negative", totals.negative());
    event.put("neutral", totals.neutral());
    event.put("positive", totals.positive());
    event.put("net_sentiment", totals.netSentiment());
    event.put("mean_score", totals.meanScore());
    for (String name : java.util.List.of("by_source", "by_topic")) {
      event.put(name, java.util.Map.of());
    }
    return event;
  }
}
