package dev.molva.dashboard;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * What a topic holds at one moment: each partition's first offset, and the end of what is
 * committed.
 *
 * @param topicId differs for a topic that was deleted and made again, or is on another cluster
 */
record Extent(String topicId, Map<Integer, Long> starts, Map<Integer, Long> ends) {
  private static final int TIMEOUT_MS = 15_000;

  static Extent of(Admin admin, String topic) throws ExecutionException, InterruptedException {
    TopicDescription description =
        Objects.requireNonNull(
            admin
                .describeTopics(List.of(topic), new DescribeTopicsOptions().timeoutMs(TIMEOUT_MS))
                .allTopicNames()
                .get()
                .get(topic));
    List<TopicPartition> partitions =
        description.partitions().stream()
            .map(partition -> new TopicPartition(topic, partition.partition()))
            .toList();
    return new Extent(
        description.topicId().toString(),
        offsets(admin, partitions, OffsetSpec.earliest()),
        offsets(admin, partitions, OffsetSpec.latest()));
  }

  private static Map<Integer, Long> offsets(
      Admin admin, List<TopicPartition> partitions, OffsetSpec which)
      throws ExecutionException, InterruptedException {
    Map<Integer, Long> offsets = new HashMap<>();
    admin
        .listOffsets(
            partitions.stream().collect(Collectors.toMap(Function.identity(), any -> which)),
            new ListOffsetsOptions(IsolationLevel.READ_COMMITTED).timeoutMs(TIMEOUT_MS))
        .all()
        .get()
        .forEach((partition, found) -> offsets.put(partition.partition(), found.offset()));
    return offsets;
  }

  /**
   * Without all but the newest {@code records}, or a few more: the starts move in strides, so that
   * old records are dropped seldom and in bulk.
   */
  Extent newest(long records) {
    long share = records / ends.size() + 1;
    long stride = share / 20 + 1;
    Map<Integer, Long> later = new HashMap<>(starts);
    ends.forEach((part, end) -> later.merge(part, (end - share) / stride * stride, Math::max));
    return new Extent(topicId, later, ends);
  }

  /** Whether any of these positions is before its partition's start. */
  boolean hasPassed(Map<Integer, Long> positions) {
    return starts.entrySet().stream()
        .anyMatch(start -> positions.getOrDefault(start.getKey(), 0L) < start.getValue());
  }

  boolean hasShapeOf(Extent other) {
    return topicId.equals(other.topicId) && ends.size() == other.ends.size();
  }

  /** How many offsets lie past these positions. */
  long beyond(Map<Integer, Long> positions) {
    long records = 0;
    for (Map.Entry<Integer, Long> end : ends.entrySet()) {
      long position = positions.getOrDefault(end.getKey(), 0L);
      records += Math.max(0, end.getValue() - position);
    }
    return records;
  }
}
