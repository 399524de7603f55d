package dev.molva.stream;

import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.KafkaClientSupplier;

/** Kafka's own clients, but for a main consumer that reads no input while intake is full. */
final class Clients implements KafkaClientSupplier {
  /** Room is made only between polls, when finished records are forwarded. */
  private static final Duration LONGEST_FULL_POLL = Duration.ofMillis(5);

  private final Set<String> inputs;
  private final Allowance allowance;
  private final Cadence cadence;

  Clients(List<String> inputs, Allowance allowance, Cadence cadence) {
    this.inputs = Set.copyOf(inputs);
    this.allowance = allowance;
    this.cadence = cadence;
  }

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
    return new Gated(config);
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
   * The ledger, the windows, commits and restores all go on meanwhile. {@code KafkaStreams.pause}
   * would stop those too, would let Streams buffer a thousand records a partition, and in Kafka 4.4
   * kills the state updater when it resumes a standby task.
   */
  private final class Gated extends KafkaConsumer<byte[], byte[]> {
    /** Paused here for the length of one poll, and not by Streams. */
    private final Set<TopicPartition> stopped = new HashSet<>();

    /** The input records that {@link Cadence} has been told are unread here. */
    private long unread;

    Gated(Map<String, Object> config) {
      super(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
      ConsumerRecords<byte[], byte[]> records =
          allowance.isFull() ? pollWithoutInputs(timeout) : super.poll(timeout);
      setUnread(ownInputs().mapToLong(input -> currentLag(input).orElse(0)).sum());
      return records;
    }

    private Stream<TopicPartition> ownInputs() {
      return assignment().stream().filter(each -> inputs.contains(each.topic()));
    }

    private void setUnread(long records) {
      cadence.addWaiting(records - unread);
      unread = records;
    }

    private ConsumerRecords<byte[], byte[]> pollWithoutInputs(Duration timeout) {
      ownInputs().forEach(stopped::add);
      stopped.removeAll(paused());
      super.pause(stopped);
      try {
        return super.poll(timeout.compareTo(LONGEST_FULL_POLL) < 0 ? timeout : LONGEST_FULL_POLL);
      } finally {
        stopped.retainAll(assignment());
        resume(stopped);
        stopped.clear();
      }
    }

    /** Streams may call this from a rebalance, inside a poll. */
    @Override
    public void pause(Collection<TopicPartition> partitions) {
      partitions.forEach(stopped::remove);
      super.pause(partitions);
    }

    @Override
    public void close(CloseOptions options) {
      setUnread(0);
      super.close(options);
    }
  }
}
