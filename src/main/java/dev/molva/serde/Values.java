package dev.molva.serde;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.SetupException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.DateTimeException;
import java.util.Map;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.errors.NetworkException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/** Reads record values of either format, and writes them in the configured one. Thread-safe. */
public record Values(Serde<GenericRecord> avro, Format output, Fields fields) {
  /** The largest input record that Molva takes from a topic. */
  public static final int LARGEST_RECORD_BYTES = 768 * 1024;

  public enum Format {
    AVRO,
    JSON
  }

  /** Loads a user's own serde, such as Confluent's {@code GenericAvroSerde}. */
  @SuppressWarnings("unchecked")
  public static Serde<GenericRecord> serde(String className, Map<String, ?> properties) {
    try {
      Serde<GenericRecord> serde =
          Class.forName(className).asSubclass(Serde.class).getConstructor().newInstance();
      serde.configure(properties, false);
      return serde;
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw new SetupException(className + " is not a Serde on the CLASSPATH: " + e, e);
    }
  }

  /**
   * A value of either format as JSON.
   *
   * @throws BadRecordException if the value is at fault
   * @throws org.apache.kafka.common.errors.RetriableException if the registry is
   */
  public JsonNode read(String topic, Headers headers, byte @Nullable [] value) {
    if (value == null) {
      throw new BadRecordException(
          Code.MALFORMED,
          "the value is null; to delete a post, send its id with \"deleted\": true");
    }
    if (!AvroSerde.isFramed(headers, value)) {
      return Json.parse(value);
    }
    try {
      return AvroJson.of(avro.deserializer().deserialize(topic, headers, value));
    } catch (SerializationException e) {
      // Confluent's serde throws this for bad data and for a registry that it cannot reach alike.
      if (ExceptionUtils.stream(e).anyMatch(Values::isOutage)) {
        throw new NetworkException("The schema registry is unavailable", e);
      }
      throw new BadRecordException(Code.MALFORMED, String.valueOf(e.getMessage()));
    } catch (ClassCastException | DateTimeException | StackOverflowError e) {
      throw new BadRecordException(
          Code.MALFORMED, "the Avro value is not a record, is too deep, or has an impossible date");
    }
  }

  /** An input record's post and label. Throws as {@link #read} does. */
  public PostParser parser(
      String topic, Headers headers, byte @Nullable [] value, PostParser.Defaults defaults) {
    return new PostParser(read(topic, headers, value), fields, defaults);
  }

  /** The first Avro value for a topic may call the registry; no later one does. */
  public byte[] write(String topic, GenericRecord event) {
    return output == Format.JSON
        ? Json.bytes(AvroJson.of(event))
        : avro.serializer().serialize(topic, event);
  }

  private static boolean isOutage(Throwable cause) {
    return cause instanceof SocketException
        || cause instanceof SocketTimeoutException
        || cause instanceof UnknownHostException;
  }
}
