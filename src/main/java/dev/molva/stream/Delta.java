package dev.molva.stream;

import dev.molva.scoring.Totals;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.kafka.common.serialization.Serde;

/** A change to a bucket's totals. */
record Delta(Bucket bucket, Totals change) {
  static final Serde<Totals> TOTALS = Stored.serde(Delta::writeTotals, Delta::readTotals);
  static final Serde<Delta> SERDE =
      Stored.serde(
          (delta, out) -> {
            delta.bucket().write(out);
            writeTotals(delta.change(), out);
          },
          in -> new Delta(Bucket.read(in), readTotals(in)));

  Delta negated() {
    return new Delta(bucket, change.negated());
  }

  private static void writeTotals(Totals totals, DataOutputStream out) throws IOException {
    out.writeLong(totals.negative());
    out.writeLong(totals.neutral());
    out.writeLong(totals.positive());
    out.writeLong(totals.scoreMillionths());
  }

  private static Totals readTotals(DataInputStream in) throws IOException {
    return new Totals(in.readLong(), in.readLong(), in.readLong(), in.readLong());
  }
}
