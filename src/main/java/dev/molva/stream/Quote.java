package dev.molva.stream;

import java.io.IOException;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/**
 * A negative post that an alert may show.
 *
 * @param key the post's
 * @param weight heavier quotes are shown first
 * @param text empty to withdraw the quote, once the post is edited or deleted
 */
record Quote(Bucket bucket, String key, long weight, String text) implements BrandNews {

  @Override
  public String brand() {
    return bucket.brand();
  }

  void write(Encoder out) throws IOException {
    out.writeString(bucket.brand());
    out.writeInt(bucket.period());
    out.writeString(key);
    out.writeLong(weight);
    out.writeString(text);
  }

  static Quote read(Decoder in) throws IOException {
    Bucket bucket = new Bucket(in.readString(), in.readInt());
    return new Quote(bucket, in.readString(), in.readLong(), in.readString());
  }
}
