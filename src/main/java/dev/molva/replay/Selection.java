package dev.molva.replay;

import dev.molva.BadRecordException;
import dev.molva.model.Label;
import dev.molva.scoring.Enricher;
import dev.molva.scoring.Post;
import dev.molva.serde.Origin;
import dev.molva.serde.PostParser;
import dev.molva.stream.InputDecoder;
import dev.molva.stream.Rank;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The input records that a replay scores: of each post its winning version, if that was created in
 * the range. An edit or a deletion may lie anywhere and carry any date, so all the input is read to
 * find the winners, which costs little beside scoring.
 */
final class Selection {
  /** Copies of one version are ordered too, so that a resumed replay takes the same one. */
  private static final Comparator<Winner> ORDER =
      Comparator.comparing(Winner::rank)
          .thenComparing(winner -> InputDecoder.place(winner.origin()));

  /**
   * A post's best version so far.
   *
   * @param wanted whether it is a post of the range, and not a deletion
   * @param aboutBrand whether its true label is about its first brand, and not the whole post
   */
  record Winner(
      Rank rank, Origin origin, boolean wanted, @Nullable Label truth, boolean aboutBrand) {}

  record Chosen(String key, Origin origin) {}

  private final Plan plan;
  private final InputDecoder decoder;
  private final Enricher enricher;
  private final Scratch.Table<Winner> winnersByKey;
  private final Scratch.Table<Chosen> chosenByPlace;
  private final Map<TopicPartition, Long> firstTimesMs = new HashMap<>();
  private OptionalLong removedBeforeMs = OptionalLong.empty();
  private long size;
  private long unreadable;

  Selection(Plan plan, InputDecoder decoder, Enricher enricher, Scratch scratch) {
    this.plan = plan;
    this.decoder = decoder;
    this.enricher = enricher;
    winnersByKey = scratch.table(Winner.class);
    chosenByPlace = scratch.table(Chosen.class);
  }

  void choose(Pass inputs, LiveHistory live) {
    inputs.readUntil(
        "Choosing the posts",
        plan::end,
        record -> {
          firstTimesMs.putIfAbsent(Pass.partition(record), record.timestamp());
          live.accepted(record, plan.startedAtMs()).ifPresent(origin -> consider(origin, record));
        });
    removedBeforeMs =
        inputs.beginnings().entrySet().stream()
            .filter(beginning -> beginning.getValue() > 0 && plan.end(beginning.getKey()) > 0)
            .mapToLong(cut -> firstTimesMs.getOrDefault(cut.getKey(), plan.startedAtMs()))
            .map(timeMs -> timeMs < 0 ? plan.startedAtMs() : Math.min(timeMs, plan.startedAtMs()))
            .max();
    winnersByKey.forEach(
        (key, winner) -> {
          if (winner.wanted()) {
            chosenByPlace.put(
                InputDecoder.place(winner.origin()), new Chosen(key, winner.origin()));
            size++;
          }
        });
  }

  private void consider(Origin origin, ConsumerRecord<byte[], byte[]> record) {
    Post post;
    String label;
    try {
      PostParser fields = decoder.read(origin, record.headers(), record.value());
      post = enricher.masked(fields.post());
      label = fields.label();
    } catch (BadRecordException e) {
      unreadable++;
      return;
    }
    Winner version =
        new Winner(
            Rank.of(post, 0),
            origin,
            !post.deleted() && plan.range().holds(post.createdAt().toEpochMilli()),
            label == null ? null : Label.named(label).orElse(null),
            post.brand() != null);
    Winner best = winnersByKey.get(post.key());
    if (best == null || ORDER.compare(version, best) > 0) {
      winnersByKey.put(post.key(), version);
    }
  }

  /** Thread-safe once the posts are chosen. */
  Optional<Chosen> at(Origin origin) {
    return Optional.ofNullable(chosenByPlace.get(InputDecoder.place(origin)));
  }

  /** Empty if the inputs hold no version of this post. */
  Optional<Winner> winner(String key) {
    return Optional.ofNullable(winnersByKey.get(key));
  }

  long size() {
    return size;
  }

  /** Records that cannot be decoded, though no rejection of them is on the live topic. */
  long unreadable() {
    return unreadable;
  }

  /** If the start of any input partition is gone: from when on all of them are whole. */
  OptionalLong removedBeforeMs() {
    return removedBeforeMs;
  }
}
