package dev.molva.stream;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/**
 * Serdes for state stores and internal topics. These need no registry, so a stream thread never
 * waits for one. Each value starts with its format's number; users keep these bytes, so a change of
 * layout takes a new number and a reader for the old.
 */
final class Stored {
  private static final int FIXED = 1;
  private static final int COMPACT = 2;
  private static final int USUAL_BYTES = 128;
  private static final EncoderFactory ENCODERS =
      new EncoderFactory().configureBufferSize(USUAL_BYTES);

  private Stored() {}

  interface Writer<T, O> {
    void write(T value, O out) throws IOException;
  }

  interface Reader<T, I> {
    T read(I in) throws IOException;
  }

  /** Format 1: numbers of fixed width, which sort as keys. */
  static <T> Serde<T> serde(Writer<T, DataOutputStream> writer, Reader<T, DataInputStream> reader) {
    return framed(
        FIXED,
        (value, out) -> writer.write(value, new DataOutputStream(out)),
        bytes -> reader.read(fixed(bytes)));
  }

  /** Format 2: Avro's numbers of variable width. */
  static <T> Serde<T> compact(Writer<T, Encoder> writer, Reader<T, Decoder> reader) {
    return framed(COMPACT, encoding(writer), bytes -> reader.read(decoder(bytes)));
  }

  /** Format 2, for a value that users may also have in format 1. */
  static <T> Serde<T> compact(
      Writer<T, Encoder> writer, Reader<T, Decoder> reader, Reader<T, DataInputStream> formatOne) {
    return framed(
        COMPACT,
        encoding(writer),
        bytes -> bytes[0] == FIXED ? formatOne.read(fixed(bytes)) : reader.read(decoder(bytes)));
  }

  /** A page is any number of values of format 2, under one format byte. */
  static <T> void appendToPage(ByteArrayOutputStream page, T value, Writer<T, Encoder> writer) {
    if (page.size() == 0) {
      page.write(COMPACT);
    }
    write(encoding(writer), value, page);
  }

  static <T> List<T> readPage(byte[] page, Reader<T, Decoder> reader) {
    return read(
        COMPACT,
        bytes -> {
          List<T> values = new ArrayList<>();
          for (BinaryDecoder in = decoder(bytes); !in.isEnd(); ) {
            values.add(reader.read(in));
          }
          return values;
        },
        page);
  }

  static <T> void writeList(List<T> items, Writer<T, Encoder> writer, Encoder out)
      throws IOException {
    out.writeInt(items.size());
    for (T item : items) {
      writer.write(item, out);
    }
  }

  static <T> List<T> readList(Reader<T, Decoder> reader, Decoder in) throws IOException {
    int size = in.readInt();
    List<T> items = new ArrayList<>(size);
    while (items.size() < size) {
      items.add(reader.read(in));
    }
    return items;
  }

  private static <T> Writer<T, ByteArrayOutputStream> encoding(Writer<T, Encoder> writer) {
    return (value, bytes) -> {
      Encoder out = ENCODERS.binaryEncoder(bytes, null);
      writer.write(value, out);
      out.flush();
    };
  }

  private static DataInputStream fixed(byte[] bytes) {
    return new DataInputStream(new ByteArrayInputStream(bytes, 1, bytes.length));
  }

  private static BinaryDecoder decoder(byte[] bytes) {
    return DecoderFactory.get().binaryDecoder(bytes, 1, bytes.length - 1, null);
  }

  private static <T> Serde<T> framed(
      int format, Writer<T, ByteArrayOutputStream> writer, Reader<T, byte[]> reader) {
    return Serdes.serdeFrom(
        (topic, value) -> value == null ? null : write(format, writer, value),
        (topic, bytes) -> bytes == null ? null : read(format, reader, bytes));
  }

  private static <T> byte[] write(int format, Writer<T, ByteArrayOutputStream> writer, T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(USUAL_BYTES);
    bytes.write(format);
    write(writer, value, bytes);
    return bytes.toByteArray();
  }

  private static <T> void write(
      Writer<T, ByteArrayOutputStream> writer, T value, ByteArrayOutputStream bytes) {
    try {
      writer.write(value, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> T read(int newestFormat, Reader<T, byte[]> reader, byte[] bytes) {
    if (bytes[0] > newestFormat) {
      throw new IllegalStateException("This state is in format " + bytes[0] + ", of a newer Molva");
    }
    try {
      return reader.read(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
