package dev.molva.serde;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * Avro records as plain JSON. Unlike in Avro's own JSON encoding, unions are not wrapped, times are
 * ISO 8601, bytes are Base64 and null fields are left out.
 */
public final class AvroJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int LONGEST_DECIMAL_BYTES = 32;

  private AvroJson() {}

  public static ObjectNode of(GenericRecord record) {
    ObjectNode object = NODES.objectNode();
    for (Schema.Field field : record.getSchema().getFields()) {
      Object value = record.get(field.pos());
      if (value != null) {
        object.set(field.name(), of(value, field.schema()));
      }
    }
    return object;
  }

  private static JsonNode of(@Nullable Object value, Schema schema) {
    if (value == null) {
      return NODES.nullNode();
    }
    return switch (schema.getType()) {
      case UNION -> of(value, schema.getTypes().get(AvroWriter.branch(schema, value)));
      case RECORD -> of((GenericRecord) value);
      case ARRAY -> array((Collection<?>) value, schema.getElementType());
      case MAP -> map((Map<?, ?>) value, schema.getValueType());
      case INT, LONG -> integer(((Number) value).longValue(), schema.getProp("logicalType"));
      case FLOAT, DOUBLE -> NODES.numberNode(((Number) value).doubleValue());
      case BOOLEAN -> NODES.booleanNode((Boolean) value);
      case BYTES -> bytes((ByteBuffer) value, schema);
      case FIXED -> bytes(ByteBuffer.wrap(((GenericFixed) value).bytes()), schema);
      default -> NODES.textNode(value.toString());
    };
  }

  private static JsonNode array(Collection<?> items, Schema schema) {
    ArrayNode array = NODES.arrayNode(items.size());
    items.forEach(item -> array.add(of(item, schema)));
    return array;
  }

  private static JsonNode map(Map<?, ?> entries, Schema schema) {
    ObjectNode object = NODES.objectNode();
    entries.forEach((key, value) -> object.set(key.toString(), of(value, schema)));
    return object;
  }

  private static JsonNode integer(long number, @Nullable String logicalType) {
    if ("date".equals(logicalType)) {
      return NODES.textNode(LocalDate.ofEpochDay(number).toString());
    }
    if (logicalType == null || !logicalType.contains("timestamp-")) {
      return NODES.numberNode(number);
    }
    ChronoUnit unit =
        logicalType.endsWith("millis")
            ? ChronoUnit.MILLIS
            : logicalType.endsWith("micros") ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    Instant time = Instant.EPOCH.plus(number, unit);
    boolean local = logicalType.startsWith("local");
    return NODES.textNode(
        local ? LocalDateTime.ofInstant(time, ZoneOffset.UTC).toString() : time.toString());
  }

  private static JsonNode bytes(ByteBuffer buffer, Schema schema) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
        && bytes.length > 0
        && bytes.length <= LONGEST_DECIMAL_BYTES) {
      return NODES.numberNode(new BigDecimal(new BigInteger(bytes), decimal.getScale()));
    }
    if (schema.getLogicalType() instanceof LogicalTypes.Uuid && bytes.length == 2 * Long.BYTES) {
      ByteBuffer halves = ByteBuffer.wrap(bytes);
      return NODES.textNode(new UUID(halves.getLong(), halves.getLong()).toString());
    }
    return NODES.binaryNode(bytes);
  }
}
