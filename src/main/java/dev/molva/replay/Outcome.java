package dev.molva.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Values;
import dev.molva.stream.Topics;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * What a replay has committed to its topics, in this run or an earlier one. It is complete once
 * each chosen post is scored or rejected, and the windows of every length add up to the events.
 */
final class Outcome implements Consumer<ConsumerRecord<byte[], byte[]>> {
  private static final List<String> TUMBLING = List.of("5m", "1h", "day");
  private static final int EXCERPT_CODE_POINTS = 140;

  record Replayed(Result result, String excerpt) {}

  private final Topics topics;
  private final Values values;
  private final Selection selection;
  private final Scratch.Table<Replayed> resultsByKey;
  private final Scratch.Table<Boolean> settledKeys;
  private final Scratch.Table<Long> mentionsByWindow;
  private final Map<String, Long> mentionsByLength = new HashMap<>();
  private long mentions;
  private long settled;
  private long scored;
  private long rejected;

  Outcome(Topics topics, Values values, Selection selection, Scratch scratch) {
    this.topics = topics;
    this.values = values;
    this.selection = selection;
    resultsByKey = scratch.table(Replayed.class);
    settledKeys = scratch.table(Boolean.class);
    mentionsByWindow = scratch.table(Long.class);
  }

  List<String> topics() {
    return List.of(topics.scored(), topics.rejected(), topics.brandSentiment());
  }

  @Override
  public void accept(ConsumerRecord<byte[], byte[]> record) {
    JsonNode event = values.read(record.topic(), record.headers(), record.value());
    if (record.topic().equals(topics.rejected())) {
      rejected++;
      selection.at(LiveHistory.origin(event)).ifPresent(chosen -> settle(chosen.key()));
    } else if (record.topic().equals(topics.scored())) {
      addPost(new String(record.key(), StandardCharsets.UTF_8), event);
    } else {
      addWindow(new String(record.key(), StandardCharsets.UTF_8), event);
    }
  }

  /** A post comes twice, or is no longer chosen, only if retention struck between two runs. */
  private void addPost(String key, JsonNode event) {
    Result result = Result.of(event);
    Replayed earlier = resultsByKey.get(key);
    if (earlier == null || result.beats(earlier.result())) {
      resultsByKey.put(key, new Replayed(result, excerpt(event.path("text").asText())));
      mentions += result.mentions() - (earlier == null ? 0 : earlier.result().mentions());
      scored += earlier == null ? 1 : 0;
    }
    selection.winner(key).filter(Selection.Winner::wanted).ifPresent(wanted -> settle(key));
  }

  private static String excerpt(String text) {
    return text.codePointCount(0, text.length()) <= EXCERPT_CODE_POINTS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, EXCERPT_CODE_POINTS)) + "…";
  }

  private void settle(String key) {
    if (settledKeys.get(key) == null) {
      settledKeys.put(key, true);
      settled++;
    }
  }

  private void addWindow(String key, JsonNode window) {
    long now =
        window.path("negative").asLong()
            + window.path("neutral").asLong()
            + window.path("positive").asLong();
    Long before = mentionsByWindow.get(key);
    mentionsByWindow.put(key, now);
    mentionsByLength.merge(
        window.path("window").asText(), now - (before == null ? 0 : before), Long::sum);
  }

  boolean isComplete() {
    return settled == selection.size()
        && TUMBLING.stream().allMatch(name -> mentionsByLength.getOrDefault(name, 0L) == mentions);
  }

  /** Changes whenever the replay comes nearer its end, which a rolling window's slide does not. */
  long steps() {
    return settled + TUMBLING.stream().mapToLong(n -> mentionsByLength.getOrDefault(n, 0L)).sum();
  }

  long settled() {
    return settled;
  }

  long scored() {
    return scored;
  }

  long rejected() {
    return rejected;
  }

  boolean has(String key) {
    return resultsByKey.get(key) != null;
  }

  void forEach(BiConsumer<String, Replayed> each) {
    resultsByKey.forEach(each);
  }
}
