package dev.molva.stream;

import java.io.IOException;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.apache.kafka.common.serialization.Serde;

/** What the ledger tells the task that holds a brand. */
sealed interface BrandNews permits Delta, Quote {
  Serde<BrandNews> SERDE =
      Stored.compact(
          BrandNews::write,
          BrandNews::read,
          in -> new Delta(Bucket.read(in), StoredTotals.readFormatOne(in)));

  Bucket bucket();

  private static void write(BrandNews news, Encoder out) throws IOException {
    out.writeIndex(news instanceof Delta ? 0 : 1);
    if (news instanceof Delta delta) {
      delta.write(out);
    } else {
      ((Quote) news).write(out);
    }
  }

  private static BrandNews read(Decoder in) throws IOException {
    return in.readIndex() == 0 ? Delta.read(in) : Quote.read(in);
  }
}
