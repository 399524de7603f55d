package dev.molva.stream;

import dev.molva.alert.Alert;
import dev.molva.alert.Spike;
import dev.molva.alert.SpikeRule;
import dev.molva.scoring.Breakdown;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Judges a brand one or two rounds after a live negative post of it, when the buckets hold that
 * post. An alert and its cool-down are written in one transaction, so it is raised exactly once.
 */
final class Spikes implements Processor<String, BrandNews, String, Alert> {
  static final String WATCHES = "watches";

  private static final Duration ROUND = Duration.ofMillis(1500);
  private static final Duration TIDY_INTERVAL = Duration.ofMinutes(5);
  private static final int LEADING_TOPICS = 3;

  private final SpikeRule rule;
  private final ZoneId zone;
  private final Counter raised;
  private final Set<String> quoted = new LinkedHashSet<>();

  /**
   * The brands to judge when this round ends, each with how many more old posts than new the round
   * has brought. While the old ones lead, its baseline is still arriving, and it waits.
   */
  private final Map<String, Long> due = new LinkedHashMap<>();

  private ProcessorContext<String, Alert> context;
  private KeyValueStore<String, Watch> watches;
  private Buckets buckets;
  private Alarm round;
  private Alarm tidying;

  Spikes(SpikeRule rule, ZoneId zone, Counter raised) {
    this.rule = rule;
    this.zone = zone;
    this.raised = raised;
  }

  @Override
  public void init(ProcessorContext<String, Alert> context) {
    close();
    this.context = context;
    watches = context.getStateStore(WATCHES);
    buckets = new Buckets(context);
    round = new Alarm(context, this::endRound);
    tidying = new Alarm(context, this::tidy);
    tidying.set(TIDY_INTERVAL);
    // A crash may have come between a quote and its judgement.
    forEachWatch((brand, watch) -> quoted.add(brand));
    round.set(ROUND);
  }

  @Override
  public void process(Record<String, BrandNews> record) {
    String brand = record.key();
    long nowMs = context.currentSystemTimeMs();
    if (record.value() instanceof Quote quote) {
      watches.put(brand, watch(brand).at(nowMs).with(quote));
      if (!quote.text().isEmpty()) {
        quoted.add(brand);
        round.set(ROUND);
      }
    } else if (record.value() instanceof Changes changes) {
      changes.deltas().forEach(delta -> weigh(delta, nowMs));
    }
  }

  private void weigh(Delta delta, long nowMs) {
    int period = delta.bucket().period();
    if (period >= Bucket.periodOf(nowMs - SpikeRule.REACH.toMillis())) {
      long posts = delta.change().posts().total();
      boolean old = period < Bucket.periodOf(nowMs) - SpikeRule.EARLIER_STEPS;
      due.computeIfPresent(delta.bucket().brand(), (brand, lead) -> lead + (old ? posts : -posts));
    }
  }

  private void endRound() {
    due.forEach(
        (brand, oldOverNew) -> {
          if (oldOverNew > 0) {
            quoted.add(brand);
          } else {
            judge(brand, context.currentSystemTimeMs());
          }
        });
    due.clear();
    quoted.forEach(brand -> due.put(brand, 0L));
    quoted.clear();
    if (!due.isEmpty()) {
      round.set(ROUND);
    }
  }

  private void judge(String brand, long nowMs) {
    Watch watch = watch(brand).at(nowMs);
    if (watch.quotes().isEmpty() || watch.isCoolingDown(rule, nowMs)) {
      return;
    }
    Spike spike = rule.find(buckets.history(brand), Instant.ofEpochMilli(nowMs), zone).orElse(null);
    if (spike != null) {
      int from = Bucket.periodOf(spike.start());
      Breakdown topics = buckets.sum(brand, from, Bucket.periodOf(nowMs) + 1).byTopic();
      Alert alert = new Alert(brand, spike, leading(topics), watch.examples(from));
      context.forward(new Record<>(brand, alert, nowMs));
      watches.put(brand, new Watch(nowMs, watch.quotes()));
      raised.increment();
    }
  }

  private static List<String> leading(Breakdown topics) {
    return topics.parts().stream()
        .filter(topic -> topic.counts().negative() > 0)
        .sorted(Comparator.comparingLong(topic -> -topic.counts().negative()))
        .limit(LEADING_TOPICS)
        .map(Breakdown.Part::name)
        .toList();
  }

  /** So that no post's text is kept for longer than an alert could show it. */
  private void tidy() {
    long nowMs = context.currentSystemTimeMs();
    forEachWatch(
        (brand, stored) -> {
          Watch watch = stored.at(nowMs);
          if (watch.quotes().isEmpty() && !watch.isCoolingDown(rule, nowMs)) {
            watches.put(brand, null);
          } else if (!watch.equals(stored)) {
            watches.put(brand, watch);
          }
        });
    tidying.set(TIDY_INTERVAL);
  }

  private Watch watch(String brand) {
    return Objects.requireNonNullElse(watches.get(brand), Watch.NONE);
  }

  private void forEachWatch(BiConsumer<String, Watch> action) {
    try (KeyValueIterator<String, Watch> all = watches.all()) {
      all.forEachRemaining(stored -> action.accept(stored.key, stored.value));
    }
  }

  @Override
  public void close() {
    if (round != null) {
      round.cancel();
      tidying.cancel();
    }
    quoted.clear();
    due.clear();
  }
}
