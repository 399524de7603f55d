package dev.molva.serde;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Avro's own writer, without the look-ups that it makes for every value of every record. */
final class AvroWriter extends GenericDatumWriter<GenericRecord> {
  private static final AvroWriter WRITER = new AvroWriter();

  /** Most events fit in this, and the default of 2 KiB is only more to clear. */
  private static final int USUAL_BYTES = 1024;

  private static final EncoderFactory ENCODERS =
      new EncoderFactory().configureBufferSize(USUAL_BYTES);

  private AvroWriter() {}

  /** Thread-safe. */
  static byte[] write(byte[] prefix, GenericRecord record) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(USUAL_BYTES);
    bytes.writeBytes(prefix);
    BinaryEncoder encoder = ENCODERS.binaryEncoder(bytes, null);
    try {
      WRITER.write(record.getSchema(), record, encoder);
      encoder.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Which of a union's types a value has. Nearly every union is an optional field. */
  static int branch(Schema union, @Nullable Object value) {
    List<Schema> types = union.getTypes();
    if (types.size() == 2 && types.get(0).getType() == Schema.Type.NULL) {
      return value == null ? 0 : 1;
    }
    return GenericData.get().resolveUnion(union, value);
  }

  @Override
  protected int resolveUnion(Schema union, Object datum) {
    return branch(union, datum);
  }

  /** Molva's records hold times as numbers, so none needs converting. */
  @Override
  protected void write(Schema schema, Object datum, Encoder out) throws IOException {
    writeWithoutConversion(schema, datum, out);
  }
}
