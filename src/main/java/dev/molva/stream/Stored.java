package dev.molva.stream;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/**
 * Serdes for state stores and internal topics. These need no registry, so a stream thread never
 * waits for one. Each value starts with its format's version; users keep these bytes, so a change
 * of layout takes a new version and a reader for the old.
 */
final class Stored {
  private static final int FORMAT_VERSION = 1;

  private Stored() {}

  interface Writer<T> {
    void write(T value, DataOutputStream out) throws IOException;
  }

  interface Reader<T> {
    T read(DataInputStream in) throws IOException;
  }

  static <T> Serde<T> serde(Writer<T> writer, Reader<T> reader) {
    return Serdes.serdeFrom(
        (topic, value) -> value == null ? null : write(writer, value),
        (topic, bytes) -> bytes == null ? null : read(reader, bytes));
  }

  private static <T> byte[] write(Writer<T> writer, T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(64);
    bytes.write(FORMAT_VERSION);
    try {
      writer.write(value, new DataOutputStream(bytes));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static <T> T read(Reader<T> reader, byte[] bytes) {
    if (bytes[0] != FORMAT_VERSION) {
      throw new IllegalStateException("This state is in format " + bytes[0] + ", of a newer Molva");
    }
    try {
      return reader.read(new DataInputStream(new ByteArrayInputStream(bytes, 1, bytes.length)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
