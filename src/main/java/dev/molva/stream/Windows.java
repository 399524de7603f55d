package dev.molva.stream;

import dev.molva.scoring.Totals;
import dev.molva.serde.Values;
import dev.molva.serde.WindowEvents;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Applies deltas to five-minute buckets that are kept for good, and emits each window that they
 * touch, summed afresh. There is no stream time and no grace period, so no post is ever late.
 */
final class Windows implements Processor<String, Delta, String, byte[]> {
  static final String BUCKETS = "buckets";
  static final String BACKLOG = "buckets-backlog";

  /** For each brand, the period in which its rolling windows were last emitted, or IDLE. */
  static final String ROLLING = "rolling";

  /** No post of the last 24 hours or of the future: the clock alone cannot change its windows. */
  private static final int IDLE = Integer.MAX_VALUE;

  private final Values values;
  private final String topic;
  private final ZoneId zone;

  private ProcessorContext<String, byte[]> context;
  private KeyValueStore<Bucket, Totals> buckets;
  private KeyValueStore<String, Integer> rolling;
  private Backlog backlog;
  private Alarm clock;

  Windows(Values values, String topic, ZoneId zone) {
    this.values = values;
    this.topic = topic;
    this.zone = zone;
  }

  @Override
  public void init(ProcessorContext<String, byte[]> context) {
    this.context = context;
    buckets = context.getStateStore(BUCKETS);
    rolling = context.getStateStore(ROLLING);
    backlog = new Backlog(context, BACKLOG, this::apply);
    clock = new Alarm(context, this::slide);
    clock.set(Duration.ofMillis(1));
  }

  @Override
  public void process(Record<String, Delta> record) {
    backlog.add(record.value());
  }

  private void apply(List<Delta> deltas) {
    int now = Bucket.periodOf(now());
    Set<Window> touched = new LinkedHashSet<>();
    Set<String> brandsToRoll = new LinkedHashSet<>();
    for (Delta delta : deltas) {
      Bucket bucket = delta.bucket();
      Totals before = buckets.get(bucket);
      Totals after = before == null ? delta.change() : before.plus(delta.change());
      buckets.put(bucket, after.equals(Totals.ZERO) ? null : after);
      touched.addAll(Window.tumbling(bucket, zone));
      if (bucket.period() >= oldestRolling(bucket.brand(), now)
          || rolling.get(bucket.brand()) == null) {
        brandsToRoll.add(bucket.brand());
      }
    }
    touched.forEach(this::emit);
    brandsToRoll.forEach(brand -> roll(brand, now));
  }

  /** Runs at the start of each period, so that a feed that has gone quiet is seen to fall. */
  private void slide() {
    int now = Bucket.periodOf(now());
    List<String> stale = new ArrayList<>();
    try (KeyValueIterator<String, Integer> brands = rolling.all()) {
      brands.forEachRemaining(
          brand -> {
            if (brand.value < now) {
              stale.add(brand.key);
            }
          });
    }
    stale.forEach(brand -> roll(brand, now));
    clock.set(Duration.between(now(), Bucket.startOf(now + 1)));
  }

  private void roll(String brand, int now) {
    Window.rolling(brand, now).forEach(this::emit);
    boolean idle = sum(brand, oldestRolling(brand, now), Integer.MAX_VALUE).equals(Totals.ZERO);
    rolling.put(brand, idle ? IDLE : now);
  }

  private static int oldestRolling(String brand, int now) {
    return Window.rolling(brand, now).stream().mapToInt(Window::from).min().orElseThrow();
  }

  private void emit(Window window) {
    GenericRecord event =
        WindowEvents.window(
            window.brand(),
            window.name(),
            Bucket.startOf(window.from()),
            Bucket.startOf(window.to()),
            sum(window.brand(), window.from(), window.to()));
    context.forward(new Record<>(window.key(), values.write(topic, event), now().toEpochMilli()));
  }

  private Totals sum(String brand, int from, int to) {
    Totals sum = Totals.ZERO;
    try (KeyValueIterator<Bucket, Totals> range =
        buckets.range(new Bucket(brand, from), new Bucket(brand, to - 1))) {
      while (range.hasNext()) {
        sum = sum.plus(range.next().value);
      }
    }
    return sum;
  }

  private Instant now() {
    return Instant.ofEpochMilli(context.currentSystemTimeMs());
  }

  @Override
  public void close() {
    if (backlog != null) {
      backlog.close();
      clock.cancel();
    }
  }
}
