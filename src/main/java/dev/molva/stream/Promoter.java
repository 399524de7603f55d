package dev.molva.stream;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.serde.Json;
import dev.molva.serde.Values;
import java.time.Duration;
import java.util.Map;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * Writes a replay's events to the live scored topic and to the live ledger, each pair in one
 * transaction, as the live intake does. Not thread-safe.
 */
public final class Promoter implements AutoCloseable {
  /** While a transaction is open, the live service's own later records cannot be read. */
  private static final Duration LONGEST_OPEN = Duration.ofMillis(200);

  private static final int TRANSACTION_TIMEOUT_MS = 10_000;

  private final String scoredTopic;
  private final String ledgerTopic;
  private final Values values;
  private final KafkaProducer<byte[], byte[]> producer;
  private boolean open;
  private long openedAtNanos;

  public Promoter(StreamSettings live, Values values, String transactionalId) {
    this.scoredTopic = live.topics().scored();
    this.ledgerTopic = live.byPostTopic();
    this.values = values;
    Map<String, Object> properties = TopicWriter.properties(live.kafka());
    properties.put(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionalId);
    properties.putIfAbsent(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, TRANSACTION_TIMEOUT_MS);
    producer =
        new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    try {
      producer.initTransactions();
    } catch (RuntimeException e) {
      producer.close(Duration.ZERO);
      throw e;
    }
  }

  /** A record that Kafka refuses fails the next commit. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public void send(ConsumerRecord<byte[], byte[]> replayed, long revision) {
    byte[] stored = replayed.headers().lastHeader(Rerun.LEDGER_HEADER).value();
    Version version = Version.SERDE.deserializer().deserialize(ledgerTopic, stored);
    byte[] entry =
        Version.SERDE.serializer().serialize(ledgerTopic, version.withRevision(revision));
    byte[] event = revised(replayed, revision);
    Headers headers = new RecordHeaders(replayed.headers().toArray()).remove(Rerun.LEDGER_HEADER);
    if (!open) {
      producer.beginTransaction();
      open = true;
      openedAtNanos = System.nanoTime();
    }
    producer.send(new ProducerRecord<>(scoredTopic, null, replayed.key(), event, headers));
    producer.send(new ProducerRecord<>(ledgerTopic, replayed.key(), entry));
  }

  private byte[] revised(ConsumerRecord<byte[], byte[]> replayed, long revision) {
    if (values.output() == Values.Format.JSON) {
      return Json.bytes(((ObjectNode) Json.parse(replayed.value())).put("revision", revision));
    }
    GenericRecord event =
        values.avro().deserializer().deserialize(replayed.topic(), replayed.value());
    event.put("revision", revision);
    return values.write(scoredTopic, event);
  }

  public void commitIfDue() {
    if (System.nanoTime() - openedAtNanos > LONGEST_OPEN.toNanos()) {
      commit();
    }
  }

  public void commit() {
    if (open) {
      open = false;
      producer.commitTransaction();
    }
  }

  /** Aborts what was not committed. */
  @Override
  public void close() {
    producer.close(Duration.ofMillis(TRANSACTION_TIMEOUT_MS));
  }
}
