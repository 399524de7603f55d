package dev.molva.replay;

import dev.molva.stream.TopicReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads whole topics, with progress, each time from where it last stopped. */
final class Pass implements AutoCloseable {
  private final TopicReader reader;
  private final Progress progress;
  private final Map<TopicPartition, Long> positions;

  Pass(Map<String, String> kafka, List<String> topics, Progress progress) {
    this.reader = new TopicReader(kafka, topics, true);
    this.progress = progress;
    positions = new HashMap<>(reader.beginnings());
  }

  /** Where each partition begins now: past 0, records have been removed. */
  Map<TopicPartition, Long> beginnings() {
    return reader.beginnings();
  }

  /** Up to what is committed now, and perhaps a little further. */
  void readAll(String step, Consumer<ConsumerRecord<byte[], byte[]>> each) {
    read(step, reader.ends(), each);
  }

  /** Exactly up to {@code end}. Nothing more can be read afterwards. */
  void readUntil(
      String step,
      ToLongFunction<TopicPartition> end,
      Consumer<ConsumerRecord<byte[], byte[]>> each) {
    Map<TopicPartition, Long> ends = new HashMap<>(reader.ends());
    ends.replaceAll((partition, now) -> Math.min(now, end.applyAsLong(partition)));
    read(
        step,
        ends,
        record -> {
          if (record.offset() < ends.getOrDefault(partition(record), 0L)) {
            each.accept(record);
          }
        });
  }

  private void read(
      String step, Map<TopicPartition, Long> ends, Consumer<ConsumerRecord<byte[], byte[]>> each) {
    long total =
        ends.entrySet().stream()
            .mapToLong(
                end -> Math.max(0, end.getValue() - positions.getOrDefault(end.getKey(), 0L)))
            .sum();
    long[] done = {0};
    reader.readTo(
        ends,
        record -> {
          each.accept(record);
          Long before = positions.put(partition(record), record.offset() + 1);
          done[0] += record.offset() + 1 - (before == null ? 0 : before);
          progress.at(step, Math.min(done[0], total), total);
        });
  }

  static TopicPartition partition(ConsumerRecord<?, ?> record) {
    return new TopicPartition(record.topic(), record.partition());
  }

  @Override
  public void close() {
    reader.close();
  }
}
