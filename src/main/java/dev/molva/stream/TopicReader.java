package dev.molva.stream;

import dev.molva.SetupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads the committed records of whole topics, in no consumer group. Not thread-safe. */
public final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(100);

  private final KafkaConsumer<byte[], byte[]> consumer;

  public TopicReader(Map<String, String> kafka, List<String> topics, boolean fromBeginning) {
    consumer = consumer(kafka, fromBeginning);
    try {
      consumer.assign(topics.stream().flatMap(topic -> partitions(topic).stream()).toList());
      // Fixes the starting point now, not at the first poll.
      consumer.assignment().forEach(consumer::position);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /** Reads only what is committed, is in no group, and has no partitions yet. */
  public static KafkaConsumer<byte[], byte[]> consumer(
      Map<String, String> kafka, boolean fromBeginning) {
    Map<String, Object> properties = new HashMap<>(kafka);
    properties.remove(ConsumerConfig.GROUP_ID_CONFIG);
    properties.remove(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG);
    properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, fromBeginning ? "earliest" : "latest");
    // A compressed fetch may hold any number of records of 1 MiB.
    properties.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 100);
    return new KafkaConsumer<>(
        properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  private List<TopicPartition> partitions(String topic) {
    List<TopicPartition> partitions =
        consumer.partitionsFor(topic).stream()
            .map(partition -> new TopicPartition(topic, partition.partition()))
            .toList();
    if (partitions.isEmpty()) {
      throw new SetupException("There is no topic " + topic + ". Start molva run first.");
    }
    return partitions;
  }

  /** Whatever arrives within a moment. */
  public Iterable<ConsumerRecord<byte[], byte[]>> poll() {
    return consumer.poll(POLL);
  }

  /** Where each partition begins now: past 0, retention or somebody has removed records. */
  public Map<TopicPartition, Long> beginnings() {
    return consumer.beginningOffsets(consumer.assignment());
  }

  /** Where what is committed ends now. */
  public Map<TopicPartition, Long> ends() {
    return consumer.endOffsets(consumer.assignment());
  }

  /** Reads at least up to what is committed now. */
  public void readToEnd(Consumer<ConsumerRecord<byte[], byte[]>> each) {
    readTo(ends(), each);
  }

  /** Reads at least up to these offsets, and perhaps a little further. */
  public void readTo(
      Map<TopicPartition, Long> ends, Consumer<ConsumerRecord<byte[], byte[]>> each) {
    List<TopicPartition> unread = new ArrayList<>(consumer.assignment());
    try {
      while (true) {
        List<TopicPartition> read =
            unread.stream().filter(p -> consumer.position(p) >= ends.getOrDefault(p, 0L)).toList();
        unread.removeAll(read);
        if (unread.isEmpty()) {
          return;
        }
        consumer.pause(read);
        poll().forEach(each);
      }
    } finally {
      consumer.resume(consumer.assignment());
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
