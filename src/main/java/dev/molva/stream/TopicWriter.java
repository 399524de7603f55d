package dev.molva.stream;

import dev.molva.SetupException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends records in the background, and reports the first that was not delivered. */
public final class TopicWriter implements AutoCloseable {
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();

  public TopicWriter(Map<String, String> kafka) {
    producer =
        new KafkaProducer<>(
            properties(kafka), new ByteArraySerializer(), new ByteArraySerializer());
  }

  static Map<String, Object> properties(Map<String, String> kafka) {
    Map<String, Object> properties = new HashMap<>();
    // With more, a producer can wedge on out-of-order sequences in a topic that was just created.
    properties.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    properties.put(ProducerConfig.BATCH_SIZE_CONFIG, 256 * 1024);
    properties.put(ProducerConfig.LINGER_MS_CONFIG, 50);
    properties.putAll(kafka);
    return properties;
  }

  public void send(String topic, long timestampMs, String key, byte[] value) {
    byte[] keyBytes = key.getBytes(StandardCharsets.UTF_8);
    var unused =
        producer.send(
            new ProducerRecord<>(topic, null, timestampMs, keyBytes, value),
            (sent, e) -> failure.compareAndSet(null, e));
    throwIfFailed();
  }

  /** Returns once the broker has everything that was sent. */
  public void flush() {
    producer.flush();
    throwIfFailed();
  }

  private void throwIfFailed() {
    Exception cause = failure.get();
    if (cause != null) {
      throw new SetupException("Kafka did not take a record: " + cause.getMessage(), cause);
    }
  }

  @Override
  public void close() {
    producer.close();
  }
}
