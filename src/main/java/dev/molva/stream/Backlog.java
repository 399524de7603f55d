package dev.molva.stream;

import dev.molva.scoring.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Holds deltas for a moment, adding up those of one bucket, then hands them on together. They are
 * in a logged store meanwhile, because a commit may pass while they wait. It is read from a copy in
 * memory, since scanning a cached store also walks every key that was deleted.
 */
final class Backlog {
  private static final Duration DELAY = Duration.ofMillis(200);
  private static final int MOST_BUCKETS = 5000;

  private final Map<Bucket, Totals> waiting = new LinkedHashMap<>();
  private final KeyValueStore<Bucket, Totals> store;
  private final Consumer<List<Delta>> receiver;
  private final Alarm alarm;

  Backlog(ProcessingContext context, String storeName, Consumer<List<Delta>> receiver) {
    this.store = context.getStateStore(storeName);
    this.receiver = receiver;
    this.alarm = new Alarm(context, this::drain);
    try (KeyValueIterator<Bucket, Totals> stored = store.all()) {
      stored.forEachRemaining(entry -> waiting.put(entry.key, entry.value));
    }
    if (!waiting.isEmpty()) {
      alarm.set(DELAY);
    }
  }

  void add(Delta delta) {
    Totals sum = waiting.merge(delta.bucket(), delta.change(), Totals::plus);
    store.put(delta.bucket(), sum);
    if (waiting.size() > MOST_BUCKETS || sum.bySource().size() > ListedSources.MOST) {
      drain();
    } else {
      alarm.set(DELAY);
    }
  }

  private void drain() {
    List<Delta> deltas = new ArrayList<>(waiting.size());
    waiting.forEach(
        (bucket, change) -> {
          store.put(bucket, null);
          if (!change.isZero()) {
            deltas.add(new Delta(bucket, change));
          }
        });
    waiting.clear();
    receiver.accept(deltas);
  }

  void close() {
    alarm.cancel();
  }
}
