package dev.molva.stream;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.commons.codec.digest.MurmurHash2;
import org.apache.kafka.common.serialization.Serde;

/** What the ledger tells the task that holds a brand. */
sealed interface BrandNews permits Changes, Quote {
  Serde<BrandNews> SERDE =
      Stored.compact(
          BrandNews::write,
          BrandNews::read,
          in -> new Changes(List.of(new Delta(Bucket.read(in), StoredTotals.readFormatOne(in)))));

  /** The record's key: one of the brands that it concerns. */
  String brand();

  /** As Kafka's producer chooses by default. Users' buckets lie by it: never change it. */
  static int partitionOf(String brand, int partitions) {
    byte[] key = brand.getBytes(StandardCharsets.UTF_8);
    return (MurmurHash2.hash32(key, key.length) & Integer.MAX_VALUE) % partitions;
  }

  private static void write(BrandNews news, Encoder out) throws IOException {
    out.writeIndex(news instanceof Changes ? 0 : 1);
    if (news instanceof Changes changes) {
      Stored.writeList(changes.deltas(), Delta::write, out);
    } else {
      ((Quote) news).write(out);
    }
  }

  private static BrandNews read(Decoder in) throws IOException {
    return in.readIndex() == 0 ? new Changes(Stored.readList(Delta::read, in)) : Quote.read(in);
  }
}
