package dev.molva.serde;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.BadRecordException;
import dev.molva.scoring.Post;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.RandomData;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final Schema USERS_OWN =
      new Schema.Parser()
          .parse(
              """
          {"type": "record", "name": "Tweet", "fields": [{"name": "text", "type": "string"},
           {"name": "created_at", "type": {"type": "long", "logicalType": "timestamp-micros"}},
           {"name": "tags", "type": {"type": "array", "items": "string"}, "default": []}]}""");
  private static final String JSON =
      "{\"text\":\"hi\",\"created_at\":\"1970-01-01T00:00:00.000001Z\",\"tags\":[]}";

  private final Values values =
      new Values(new AvroSerde(new MemoryRegistry()), Values.Format.AVRO, Fields.USUAL);
  private final byte[] framed =
      values.write(
          "t", new GenericRecordBuilder(USERS_OWN).set("text", "hi").set("created_at", 1L).build());

  @Test
  void shouldWriteConfluentsFraming() {
    assertThat(HEX.formatHex(framed)).isEqualTo("00" + "00000001" + "046869" + "02" + "00");
  }

  @ParameterizedTest
  @CsvSource({
    "00000000010468690200,",
    "01000000000000000000000000000000010468690200,",
    "0468690200, 0000000001",
    "0468690200, 0100000000000000000000000000000001"
  })
  void shouldReadAnIdOrAGuidFromThePrefixOrAHeader(String value, String header) {
    Headers headers = new RecordHeaders();
    if (header != null) {
      headers.add(AvroSerde.VALUE_SCHEMA_HEADER, HEX.parseHex(header));
    }
    assertThat(values.read("t", headers, HEX.parseHex(value))).hasToString(JSON);
  }

  @ParameterizedTest
  @CsvSource({
    "000000, MALFORMED",
    "00000000010468, MALFORMED",
    "0000000001046869020000, MALFORMED",
    "0000000001feffffff0e, MALFORMED",
    "000000000104686902feffffff0e, MALFORMED",
    "00000000090468690200, UNKNOWN_SCHEMA",
    "7b2274223a22ff227d, MALFORMED",
    "7b7d7b7d, MALFORMED"
  })
  void shouldRejectBadBytes(String value, BadRecordException.Code code) {
    assertThatThrownBy(() -> values.read("t", new RecordHeaders(), HEX.parseHex(value)))
        .isInstanceOfSatisfying(
            BadRecordException.class, e -> assertThat(e.code()).isEqualTo(code));
  }

  /** Fails as Confluent's serde does: with one exception type, whatever the cause. */
  public static final class Foreign implements Serde<GenericRecord> {
    private Object url;

    @Override
    public void configure(Map<String, ?> configs, boolean isKey) {
      url = configs.get("schema.registry.url");
    }

    @Override
    public Serializer<GenericRecord> serializer() {
      return (topic, record) -> new byte[] {42};
    }

    @Override
    public Deserializer<GenericRecord> deserializer() {
      return (topic, bytes) -> {
        throw new SerializationException(
            "failed", url.equals("down") ? new ConnectException() : new EOFException());
      };
    }
  }

  @ParameterizedTest
  @CsvSource({
    "down, org.apache.kafka.common.errors.RetriableException",
    "up, dev.molva.BadRecordException"
  })
  void shouldTellAnOutageFromBadDataWithAUsersSerde(String url, Class<?> expected) {
    Values own =
        new Values(
            Values.serde(Foreign.class.getName(), Map.of("schema.registry.url", url)),
            Values.Format.AVRO,
            Fields.USUAL);
    assertThat(own.write("t", null)).containsExactly(42);
    assertThatThrownBy(() -> own.read("t", new RecordHeaders(), framed)).isInstanceOf(expected);
  }

  @Test
  void shouldReadAUsersOwnAvroThroughAMapping() {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
                {"type": "record", "name": "Event", "fields": [
                 {"name": "key", "type": {"type": "fixed", "name": "K", "size": 16, "logicalType": "uuid"}},
                 {"name": "payload", "type": [{"type": "map", "values": "string"}, "null"]},
                 {"name": "stars", "type": {"type": "bytes", "logicalType": "decimal", "precision": 2, "scale": 1}}]}""");
    GenericRecord record =
        new GenericRecordBuilder(schema)
            .set("key", new GenericData.Fixed(schema.getField("key").schema(), new byte[16]))
            .set("payload", Map.of("words", "hi"))
            .set("stars", ByteBuffer.wrap(new byte[] {45}))
            .build();
    Fields fields = new Fields(Map.of(Field.TEXT, "payload.words", Field.ID, "key"), new Times(""));
    Post post =
        new Values(values.avro(), Values.Format.AVRO, fields)
            .parser(
                "t",
                new RecordHeaders(),
                values.write("t", record),
                new PostParser.Defaults("s", "1", Instant.now(), ZoneOffset.UTC))
            .post();
    assertThat(post)
        .extracting(Post::id, Post::text, Post::rating)
        .containsExactly(new UUID(0, 0).toString(), "hi", 4.5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Post", "ScoredPost", "BrandSentiment", "Rejected", "Alert"})
  void shouldWriteWhatAvrosOwnWriterDoes(String name) throws IOException {
    Schema schema = Events.schema(name);
    for (Object record : new RandomData(schema, 50, 1)) {
      ByteArrayOutputStream expected = new ByteArrayOutputStream();
      new GenericDatumWriter<>(schema)
          .write(record, EncoderFactory.get().directBinaryEncoder(expected, null));
      assertThat(AvroWriter.write(new byte[0], (GenericRecord) record))
          .isEqualTo(expected.toByteArray());
    }
  }
}
