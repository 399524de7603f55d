package dev.molva.stream;

import dev.molva.alert.History;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Instant;
import org.apache.kafka.common.serialization.Serde;

/**
 * Five minutes of one brand. As bytes, a brand's buckets lie together in time order.
 *
 * @param period the number of five-minute periods since 1970
 */
record Bucket(String brand, int period) {
  static final Serde<Bucket> SERDE = Stored.serde(Bucket::write, Bucket::read);
  private static final long PERIOD_MS = History.STEP.toMillis();

  static int periodOf(Instant time) {
    return periodOf(time.toEpochMilli());
  }

  static int periodOf(long timeMs) {
    return Math.toIntExact(Math.floorDiv(timeMs, PERIOD_MS));
  }

  static Instant startOf(int period) {
    return Instant.ofEpochMilli(period * PERIOD_MS);
  }

  void write(DataOutputStream out) throws IOException {
    out.writeUTF(brand);
    out.writeInt(period);
  }

  static Bucket read(DataInputStream in) throws IOException {
    return new Bucket(in.readUTF(), in.readInt());
  }
}
