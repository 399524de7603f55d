package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.molva.serde.Json;
import dev.molva.serde.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends a feed to random partitions, as JSON and Avro, numbering the records in a header. */
final class FeedWriter implements AutoCloseable {
  static final int PARTITIONS = 4;

  private static final List<String> FIELDS =
      List.of("source", "id", "created_at", "updated_at", "deleted", "text", "author", "reach");

  /** By number. */
  final List<SeededFeed.Item> sent = new ArrayList<>();

  private final String prefix;
  private final Values values;
  private final Random random = new Random(1);
  private final KafkaProducer<byte[], byte[]> producer;
  private Schema schema;

  FeedWriter(String servers, String prefix, Values values) {
    this.prefix = prefix;
    this.values = values;
    producer =
        new KafkaProducer<>(
            Map.of(
                "bootstrap.servers",
                servers,
                "compression.type",
                "zstd",
                "batch.size",
                256 << 10,
                "max.in.flight.requests.per.connection",
                1),
            new ByteArraySerializer(),
            new ByteArraySerializer());
    changeSchema();
  }

  /** Registers a schema that no process has seen, for the Avro records that follow. */
  void changeSchema() {
    SchemaBuilder.FieldAssembler<Schema> fields = SchemaBuilder.record("P" + sent.size()).fields();
    FIELDS.forEach(fields::optionalString);
    schema = fields.endRecord();
    values.write(prefix + ".tweets", new GenericData.Record(schema));
  }

  void send(List<SeededFeed.Item> items) throws ExecutionException, InterruptedException {
    List<Future<?>> results = new ArrayList<>();
    for (SeededFeed.Item item : items) {
      ProducerRecord<byte[], byte[]> record =
          new ProducerRecord<>(
              prefix + "." + item.topic(),
              random.nextInt(PARTITIONS),
              item.timestamp().toEpochMilli(),
              ("secret-" + sent.size()).getBytes(UTF_8),
              value(item));
      record.headers().add("n", String.valueOf(sent.size()).getBytes(UTF_8));
      results.add(producer.send(record));
      sent.add(item);
    }
    producer.flush();
    for (Future<?> result : results) {
      result.get();
    }
  }

  private byte[] value(SeededFeed.Item item) {
    if (item.post() == null) {
      return item.bytes();
    }
    if (!item.post().has("label") && random.nextBoolean()) {
      GenericRecord avro = new GenericData.Record(schema);
      item.post()
          .properties()
          .forEach(field -> avro.put(field.getKey(), field.getValue().asText()));
      return values.write(prefix + ".tweets", avro);
    }
    return Json.bytes(item.post());
  }

  /** Of the input record behind an output. */
  static int number(ConsumerRecord<byte[], byte[]> output) {
    return Integer.parseInt(new String(output.headers().lastHeader("n").value(), UTF_8));
  }

  @Override
  public void close() {
    producer.close();
  }
}
