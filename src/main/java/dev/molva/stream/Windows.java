package dev.molva.stream;

import dev.molva.scoring.Totals;
import dev.molva.serde.Values;
import dev.molva.serde.WindowEvents;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Applies deltas to the buckets, and emits the full totals of each window that they touch. There is
 * no stream time and no grace period, so no post is ever late.
 */
final class Windows implements Processor<String, BrandNews, String, byte[]> {
  static final String BACKLOG = "buckets-backlog";

  /**
   * The period in which a brand's rolling windows were last emitted. A brand with no post in the
   * last 24 hours or the future is left out, as the clock alone cannot change its windows.
   */
  static final String ROLLING = "rolling";

  /** For all tasks together. */
  private static final long REMEMBERED_BYTES = 32L << 20;

  /** So that sliding many brands does not outlast a transaction. */
  private static final int BRANDS_IN_SLIDE = 100;

  /**
   * A post costs its brand five windows, so under a backlog a task emits those of 500 brands a
   * second.
   */
  private static final Duration DELAY_PER_BRAND = Duration.ofMillis(2);

  private static final Duration AT_ONCE = Duration.ofMillis(1);

  private final Values values;
  private final StreamSettings settings;
  private final Cadence cadence;
  private final String topic;
  private final Deque<String> toSlide = new ArrayDeque<>();

  private ProcessorContext<String, byte[]> context;
  private KeyValueStore<String, Integer> rolling;
  private Buckets buckets;
  private DaySums sums;
  private Backlog backlog;
  private Alarm clock;
  private int now;

  Windows(Values values, StreamSettings settings, Cadence cadence) {
    this.cadence = cadence;
    this.values = values;
    this.settings = settings;
    this.topic = settings.topics().brandSentiment();
  }

  @Override
  public void init(ProcessorContext<String, byte[]> context) {
    this.context = context;
    rolling = context.getStateStore(ROLLING);
    buckets = new Buckets(context);
    sums = new DaySums(buckets, REMEMBERED_BYTES / settings.statePartitions());
    backlog = new Backlog(context, BACKLOG, cadence, DELAY_PER_BRAND, this::apply);
    toSlide.clear();
    clock = new Alarm(context, this::slide);
    clock.set(AT_ONCE);
  }

  @Override
  public void process(Record<String, BrandNews> record) {
    if (record.value() instanceof Changes changes) {
      backlog.add(changes.deltas());
    }
  }

  private void apply(List<Delta> deltas) {
    readClock();
    Set<Window> hours = new LinkedHashSet<>();
    Set<Window> days = new LinkedHashSet<>();
    Set<String> brandsToRoll = new LinkedHashSet<>();
    for (Delta delta : deltas) {
      Bucket bucket = delta.bucket();
      emit(Window.of(bucket), buckets.add(delta));
      hours.add(Window.hourOf(bucket));
      Window day = Window.dayOf(bucket, settings.zone());
      days.add(day);
      sums.changed(day, delta.change());
      Window lastDay = Window.lastDay(bucket.brand(), now);
      if (lastDay.holds(bucket)) {
        sums.changed(lastDay, delta.change());
      }
      // A brand with only old posts gets its rolling windows too, as zeros.
      if (bucket.period() >= lastDay.from() || !sums.knows(lastDay)) {
        brandsToRoll.add(bucket.brand());
      }
    }
    hours.forEach(hour -> emit(hour, buckets.sum(hour)));
    days.forEach(day -> emit(day, sums.of(day)));
    brandsToRoll.forEach(this::roll);
  }

  /** Runs at the start of each period, so that a feed that has gone quiet is seen to fall. */
  private void slide() {
    readClock();
    if (toSlide.isEmpty()) {
      try (KeyValueIterator<String, Integer> brands = rolling.all()) {
        brands.forEachRemaining(
            brand -> {
              if (brand.value != now) {
                toSlide.add(brand.key);
              }
            });
      }
    }
    Instant time = Instant.ofEpochMilli(context.currentSystemTimeMs());
    Duration rest = Duration.between(time, Bucket.startOf(now + 1));
    clock.set(toSlide.isEmpty() ? ObjectUtils.max(rest, AT_ONCE) : AT_ONCE);
    for (int slid = 0; slid < BRANDS_IN_SLIDE && !toSlide.isEmpty(); slid++) {
      roll(toSlide.remove());
    }
  }

  private void roll(String brand) {
    Window hour = Window.lastHour(brand, now);
    Window day = Window.lastDay(brand, now);
    Totals ofDay = sums.of(day);
    emit(hour, ofDay.isZero() ? ofDay : buckets.sum(hour));
    emit(day, ofDay);
    boolean idle = ofDay.isZero() && buckets.first(brand, day.to()).isEmpty();
    Integer rolled = idle ? null : Integer.valueOf(now);
    if (!Objects.equals(rolling.get(brand), rolled)) {
      rolling.put(brand, rolled);
    }
  }

  private void readClock() {
    int period = Bucket.periodOf(context.currentSystemTimeMs());
    if (period != now) {
      now = period;
      sums.forgetRolling();
    }
  }

  private void emit(Window window, Totals totals) {
    GenericRecord event =
        WindowEvents.window(
            window.brand(),
            window.name(),
            Bucket.startOf(window.from()),
            Bucket.startOf(window.to()),
            totals);
    context.forward(
        new Record<>(window.key(), values.write(topic, event), context.currentSystemTimeMs()));
  }

  @Override
  public void close() {
    if (backlog != null) {
      backlog.close();
      clock.cancel();
    }
  }
}
