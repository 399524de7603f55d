package dev.molva.serde;

import dev.molva.scoring.Breakdown;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** Windows as records of {@code schemas/BrandSentiment.avsc}. */
public final class WindowEvents {
  private static final String OTHER_SOURCES = "other";
  private static final Schema COUNTS =
      Events.BRAND_SENTIMENT.getField("by_source").schema().getValueType();

  private WindowEvents() {}

  /** For registering the schema. */
  public static GenericRecord blank() {
    return window("", "", Instant.EPOCH, Instant.EPOCH, Totals.ZERO);
  }

  public static GenericRecord window(
      String brand, String window, Instant start, Instant end, Totals totals) {
    GenericRecord event = withCounts(Events.BRAND_SENTIMENT, totals.posts());
    event.put("brand", brand);
    event.put("window", window);
    event.put("start", start.toEpochMilli());
    event.put("end", end.toEpochMilli());
    event.put("net_sentiment", totals.posts().netSentiment());
    event.put("mean_score", totals.meanScore());
    event.put("originals", withCounts(COUNTS, totals.originals()));
    event.put("reach", withCounts(COUNTS, totals.reach()));
    event.put("reach_weighted_sentiment", totals.reach().netSentiment());
    event.put("by_source", bySource(totals));
    event.put("by_topic", byName(totals.byTopic()));
    return event;
  }

  /** Adds up to the window's counts, whichever sources the totals leave out. */
  private static Map<String, GenericRecord> bySource(Totals totals) {
    Counts rest = totals.posts();
    for (Breakdown.Part source : totals.bySource().parts()) {
      if (!source.name().equals(OTHER_SOURCES)) {
        rest = rest.plus(source.counts().negated());
      }
    }
    Map<String, GenericRecord> sources = byName(totals.bySource());
    if (!rest.isZero()) {
      sources.put(OTHER_SOURCES, withCounts(COUNTS, rest));
    }
    return sources;
  }

  private static Map<String, GenericRecord> byName(Breakdown breakdown) {
    Map<String, GenericRecord> map = new LinkedHashMap<>();
    for (Breakdown.Part part : breakdown.parts()) {
      map.put(part.name(), withCounts(COUNTS, part.counts()));
    }
    return map;
  }

  private static GenericRecord withCounts(Schema schema, Counts counts) {
    GenericRecord record = new GenericData.Record(schema);
    record.put("negative", counts.negative());
    record.put("neutral", counts.neutral());
    record.put("positive", counts.positive());
    return record;
  }
}
