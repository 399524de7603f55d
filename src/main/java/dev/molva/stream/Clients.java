package dev.molva.stream;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/** Kafka's own clients, but for a main consumer that bounds in bytes what Streams buffers. */
final class Clients implements KafkaClientSupplier {
  @Override
  public Admin getAdmin(Map<String, Object> config) {
    return Admin.create(config);
  }

  @Override
  public Producer<byte[], byte[]> getProducer(Map<String, Object> config) {
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  @Override
  public Consumer<byte[], byte[]> getConsumer(Map<String, Object> config) {
    return new Bounded(config);
  }

  @Override
  public Consumer<byte[], byte[]> getRestoreConsumer(Map<String, Object> config) {
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  @Override
  public Consumer<byte[], byte[]> getGlobalConsumer(Map<String, Object> config) {
    return getRestoreConsumer(config);
  }

  /**
   * Streams polls on while intake is paused, and limits its buffers only in records a partition.
   * With that limit at 0, a partition is paused until its last poll has been processed, which tells
   * how much is held. While that is too much, no other partition is read either.
   */
  private static final class Bounded extends KafkaConsumer<byte[], byte[]> {
    private static final long MOST_HELD_BYTES = 4 << 20;

    private final Map<TopicPartition, Long> heldBytes = new HashMap<>();

    /** Paused here for the length of one poll, and not by Streams. */
    private final Set<TopicPartition> stopped = new HashSet<>();

    Bounded(Map<String, Object> config) {
      super(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
      Set<TopicPartition> paused = paused();
      heldBytes.keySet().retainAll(paused);
      if (heldBytes.values().stream().mapToLong(bytes -> bytes).sum() > MOST_HELD_BYTES) {
        stopped.addAll(assignment());
        stopped.removeAll(paused);
        super.pause(stopped);
      }
      try {
        ConsumerRecords<byte[], byte[]> records = super.poll(timeout);
        for (TopicPartition partition : records.partitions()) {
          heldBytes.put(
              partition, records.records(partition).stream().mapToLong(Bounded::size).sum());
        }
        return records;
      } finally {
        if (!stopped.isEmpty()) {
          stopped.retainAll(assignment());
          resume(stopped);
          stopped.clear();
        }
      }
    }

    /** Streams may call this from a rebalance, inside a poll. */
    @Override
    public void pause(Collection<TopicPartition> partitions) {
      partitions.forEach(stopped::remove);
      super.pause(partitions);
    }

    private static long size(ConsumerRecord<byte[], byte[]> record) {
      long size = (long) record.serializedKeySize() + record.serializedValueSize();
      for (Header header : record.headers()) {
        size += header.key().length() + (header.value() == null ? 0 : header.value().length);
      }
      return size;
    }
  }
}
