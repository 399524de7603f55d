package dev.molva.replay;

import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * All that is needed to take a replay up again. It is kept in Kafka as JSON, under these names.
 *
 * @param ends by partition: where the inputs and the live rejections ended at the start
 * @param revision of its latest promotion, finished or not; 0 before any
 */
public record Plan(
    String name,
    Range range,
    Setup setup,
    long startedAtMs,
    Map<String, Long> ends,
    Stage stage,
    long revision) {

  public enum Stage {
    UNFINISHED,
    FINISHED,
    PROMOTING,
    PROMOTED
  }

  /** Of {@code created_at}: from the first time up to but not including the second. */
  public record Range(@Nullable Long fromMs, @Nullable Long toMs) {
    boolean holds(long timeMs) {
      return (fromMs == null || timeMs >= fromMs) && (toMs == null || timeMs < toMs);
    }
  }

  /**
   * What decides the results, and so must not change halfway.
   *
   * @param settings as the user gave them
   * @param fingerprints by setting: a value that changes whenever the setting's effect would
   */
  public record Setup(
      String model, Map<String, String> settings, Map<String, String> fingerprints) {}

  /** 0 for a partition that was added since. */
  long end(TopicPartition partition) {
    return ends.getOrDefault(partition.toString(), 0L);
  }

  Plan at(Stage next, long nextRevision) {
    return new Plan(name, range, setup, startedAtMs, ends, next, nextRevision);
  }
}
