package dev.molva.stream;

import dev.molva.scoring.Totals;
import java.io.IOException;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** A change to a bucket's totals. */
record Delta(Bucket bucket, Totals change) {

  Delta negated() {
    return new Delta(bucket, change.negated());
  }

  void write(Encoder out) throws IOException {
    out.writeString(bucket.brand());
    out.writeInt(bucket.period());
    StoredTotals.write(change, out);
  }

  static Delta read(Decoder in) throws IOException {
    return new Delta(new Bucket(in.readString(), in.readInt()), StoredTotals.read(in));
  }
}
