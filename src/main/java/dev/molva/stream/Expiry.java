package dev.molva.stream;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.jspecify.annotations.Nullable;

/** Walks the ledger a little at a time, and deletes the entries that the horizon has outlived. */
final class Expiry {
  private static final int ENTRIES_IN_STEP = 2000;
  private static final Duration BETWEEN_STEPS = Duration.ofMillis(100);
  private static final Duration BETWEEN_WALKS = Duration.ofHours(6);

  private final ProcessingContext context;
  private final KeyValueStore<byte[], Version> winners;
  private final Horizon horizon;
  private final Alarm alarm;
  private byte @Nullable [] next;

  Expiry(ProcessingContext context, KeyValueStore<byte[], Version> winners, Horizon horizon) {
    this.context = context;
    this.winners = winners;
    this.horizon = horizon;
    alarm = new Alarm(context, this::step);
    if (horizon.isSet()) {
      alarm.set(BETWEEN_STEPS);
    }
  }

  private void step() {
    List<byte[]> outlived = new ArrayList<>();
    try (KeyValueIterator<byte[], Version> rest = winners.range(next, null)) {
      for (int seen = 0; seen < ENTRIES_IN_STEP && rest.hasNext(); seen++) {
        KeyValue<byte[], Version> entry = rest.next();
        if (horizon.hasOutlived(entry.value, context.currentSystemTimeMs())) {
          outlived.add(entry.key);
        }
      }
      next = rest.hasNext() ? rest.next().key : null;
    }
    outlived.forEach(key -> winners.put(key, null));
    alarm.set(next == null ? BETWEEN_WALKS : BETWEEN_STEPS);
  }

  void close() {
    alarm.cancel();
  }
}
