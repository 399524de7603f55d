package dev.molva.stream;

import dev.molva.scoring.Breakdown;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.io.DataInputStream;
import java.io.IOException;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.kafka.common.serialization.Serde;

/** Totals and counts as bytes. */
public final class StoredTotals {
  public static final Serde<Totals> SERDE =
      Stored.compact(StoredTotals::write, StoredTotals::read, StoredTotals::readFormatOne);
  static final Serde<Counts> COUNTS =
      Stored.compact(StoredTotals::writeCounts, StoredTotals::readCounts);

  private StoredTotals() {}

  static void write(Totals totals, Encoder out) throws IOException {
    writeCounts(totals.posts(), out);
    out.writeLong(totals.scoreMillionths());
    writeCounts(totals.originals(), out);
    writeCounts(totals.reach(), out);
    Stored.writeList(totals.bySource().parts(), StoredTotals::writePart, out);
    Stored.writeList(totals.byTopic().parts(), StoredTotals::writePart, out);
  }

  static Totals read(Decoder in) throws IOException {
    return new Totals(
        readCounts(in),
        in.readLong(),
        readCounts(in),
        readCounts(in),
        new Breakdown(Stored.readList(StoredTotals::readPart, in)),
        new Breakdown(Stored.readList(StoredTotals::readPart, in)));
  }

  /**
   * Equal to the sum of what its posts' versions of format 1 contribute, so those retract whole.
   */
  static Totals readFormatOne(DataInputStream in) throws IOException {
    return Totals.plain(new Counts(in.readLong(), in.readLong(), in.readLong()), in.readLong());
  }

  private static void writePart(Breakdown.Part part, Encoder out) throws IOException {
    out.writeString(part.name());
    writeCounts(part.counts(), out);
  }

  private static Breakdown.Part readPart(Decoder in) throws IOException {
    return new Breakdown.Part(in.readString(), readCounts(in));
  }

  private static void writeCounts(Counts counts, Encoder out) throws IOException {
    out.writeLong(counts.negative());
    out.writeLong(counts.neutral());
    out.writeLong(counts.positive());
  }

  private static Counts readCounts(Decoder in) throws IOException {
    return new Counts(in.readLong(), in.readLong(), in.readLong());
  }
}
