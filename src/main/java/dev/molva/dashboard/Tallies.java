package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.scoring.Breakdown;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;

/** A window's totals from its event, and to and from the index. The sum of scores is not kept. */
final class Tallies {
  /** Raise this with any change to the bytes, and every index is rebuilt. */
  static final int FORM = 1;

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
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
    try {
      for (Counts counts : List.of(totals.posts(), totals.originals(), totals.reach())) {
        write(counts, out);
      }
      for (Breakdown breakdown : List.of(totals.bySource(), totals.byTopic())) {
        out.writeInt(breakdown.size());
        for (Breakdown.Part part : breakdown.parts()) {
          out.writeString(part.name());
          write(part.counts(), out);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void write(Counts counts, Encoder out) throws IOException {
    out.writeLong(counts.negative());
    out.writeLong(counts.neutral());
    out.writeLong(counts.positive());
  }

  static Totals parse(byte[] bytes) {
    Decoder in = DecoderFactory.get().binaryDecoder(bytes, null);
    try {
      return new Totals(read(in), 0, read(in), read(in), readBreakdown(in), readBreakdown(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Counts read(Decoder in) throws IOException {
    return new Counts(in.readLong(), in.readLong(), in.readLong());
  }

  private static Breakdown readBreakdown(Decoder in) throws IOException {
    List<Breakdown.Part> parts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(new Breakdown.Part(in.readString(), read(in)));
    }
    return new Breakdown(parts);
  }
}
