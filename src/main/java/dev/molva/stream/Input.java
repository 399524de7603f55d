package dev.molva.stream;

import dev.molva.serde.Origin;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/**
 * An input record exactly as it arrived.
 *
 * @param sequence its place among its task's pending records
 */
record Input(
    long sequence, Origin origin, byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
  static final Serde<Input> SERDE = Stored.serde(Input::write, Input::read);

  /** No less than a header's share of the framing, in a store or on the wire. */
  private static final int HEADER_OVERHEAD = 10;

  /** The same record with the origin that it had live, which can differ only in its time. */
  Input from(Origin live) {
    if (!live.equals(origin)) {
      RecordTime.markReplaced(headers);
    }
    return new Input(sequence, live, key, value, headers);
  }

  int sizeBytes() {
    return length(key) + length(value) + headerBytes();
  }

  int headerBytes() {
    int size = 0;
    for (Header header : headers) {
      size += HEADER_OVERHEAD + 3 * header.key().length() + length(header.value());
    }
    return size;
  }

  private static int length(byte @Nullable [] bytes) {
    return bytes == null ? 0 : bytes.length;
  }

  private void write(DataOutputStream out) throws IOException {
    out.writeLong(sequence);
    out.writeUTF(origin.topic());
    out.writeInt(origin.partition());
    out.writeLong(origin.offset());
    out.writeLong(origin.timestampMs());
    writeBytes(key, out);
    writeBytes(value, out);
    out.writeInt(headers.toArray().length);
    for (Header header : headers) {
      out.writeUTF(header.key());
      writeBytes(header.value(), out);
    }
  }

  private static Input read(DataInputStream in) throws IOException {
    long sequence = in.readLong();
    Origin origin = new Origin(in.readUTF(), in.readInt(), in.readLong(), in.readLong());
    Input input = new Input(sequence, origin, readBytes(in), readBytes(in), new RecordHeaders());
    for (int left = in.readInt(); left > 0; left--) {
      input.headers.add(in.readUTF(), readBytes(in));
    }
    return input;
  }

  private static void writeBytes(byte @Nullable [] bytes, DataOutputStream out) throws IOException {
    out.writeInt(bytes == null ? -1 : bytes.length);
    if (bytes != null) {
      out.write(bytes);
    }
  }

  private static byte @Nullable [] readBytes(DataInputStream in) throws IOException {
    int length = in.readInt();
    return length < 0 ? null : in.readNBytes(length);
  }
}
