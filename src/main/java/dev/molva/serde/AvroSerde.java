package dev.molva.serde;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.SystemLimitException;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/**
 * Avro values in Confluent's framing. It writes a zero byte and the schema's id before the body; it
 * also reads the GUID form, and either form from a header. Thread-safe.
 */
public final class AvroSerde
    implements Serde<GenericRecord>, Serializer<GenericRecord>, Deserializer<GenericRecord> {
  public static final String VALUE_SCHEMA_HEADER = "__value_schema_id";
  public static final String KEY_SCHEMA_HEADER = "__key_schema_id";

  private static final byte ID_MAGIC = 0;
  private static final byte GUID_MAGIC = 1;
  private static final int CACHED_SCHEMAS = 1000;

  static {
    // Otherwise a few bytes that declare a huge length make the decoder allocate it.
    for (String limit :
        List.of(
            SystemLimitException.MAX_BYTES_LENGTH_PROPERTY,
            SystemLimitException.MAX_STRING_LENGTH_PROPERTY,
            SystemLimitException.MAX_COLLECTION_LENGTH_PROPERTY)) {
      System.setProperty(limit, String.valueOf(1 << 20));
    }
  }

  private final SchemaRegistry registry;
  private final Map<Map.Entry<String, Schema>, byte[]> prefixes = new ConcurrentHashMap<>();
  private final Cache<Object, GenericDatumReader<GenericRecord>> readers =
      Caffeine.newBuilder().maximumSize(CACHED_SCHEMAS).build();

  public AvroSerde(SchemaRegistry registry) {
    this.registry = registry;
  }

  static boolean isFramed(Headers headers, byte[] value) {
    return headers.lastHeader(VALUE_SCHEMA_HEADER) != null
        || (value.length > 0 && (value[0] == ID_MAGIC || value[0] == GUID_MAGIC));
  }

  @Override
  public byte[] serialize(String topic, GenericRecord record) {
    return AvroWriter.write(
        prefixes.computeIfAbsent(Map.entry(topic, record.getSchema()), this::prefix), record);
  }

  private byte[] prefix(Map.Entry<String, Schema> use) {
    int id = registry.idOf(use.getKey() + "-value", use.getValue());
    return ByteBuffer.allocate(5).put(ID_MAGIC).putInt(id).array();
  }

  @Override
  public GenericRecord deserialize(String topic, byte[] value) {
    return deserialize(topic, new RecordHeaders(), value);
  }

  @Override
  public GenericRecord deserialize(String topic, Headers headers, byte[] value) {
    Header header = headers.lastHeader(VALUE_SCHEMA_HEADER);
    ByteBuffer body = ByteBuffer.wrap(value);
    Object id =
        id(header == null || header.value() == null ? body : ByteBuffer.wrap(header.value()));
    GenericDatumReader<GenericRecord> reader = readers.get(id, this::reader);
    BinaryDecoder decoder =
        DecoderFactory.get().binaryDecoder(value, body.position(), body.remaining(), null);
    try {
      GenericRecord record = reader.read(null, decoder);
      if (decoder.isEnd()) {
        return record;
      }
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw malformed(
          "the Avro body does not fit schema " + id + ": " + e.getClass().getSimpleName());
    }
    throw malformed("the Avro body is longer than schema " + id + " calls for");
  }

  private static Object id(ByteBuffer frame) {
    try {
      return switch (frame.get()) {
        case ID_MAGIC -> frame.getInt();
        case GUID_MAGIC -> new UUID(frame.getLong(), frame.getLong());
        default -> throw malformed("the schema id starts with an unknown magic byte");
      };
    } catch (BufferUnderflowException e) {
      throw malformed("the schema id is cut short");
    }
  }

  private GenericDatumReader<GenericRecord> reader(Object id) {
    Optional<String> text =
        id instanceof UUID guid ? registry.schema(guid) : registry.schema((Integer) id);
    if (text.isEmpty()) {
      throw new BadRecordException(Code.UNKNOWN_SCHEMA, "the registry has no schema " + id);
    }
    try {
      return new GenericDatumReader<>(new Schema.Parser().parse(text.get()));
    } catch (RuntimeException e) {
      throw new BadRecordException(
          Code.UNKNOWN_SCHEMA, "schema " + id + " is not a self-contained Avro schema");
    }
  }

  private static BadRecordException malformed(String reason) {
    return new BadRecordException(Code.MALFORMED, reason);
  }

  @Override
  public Serializer<GenericRecord> serializer() {
    return this;
  }

  @Override
  public Deserializer<GenericRecord> deserializer() {
    return this;
  }

  @Override
  public void configure(Map<String, ?> configs, boolean isKey) {}

  @Override
  public void close() {}
}
