package dev.molva.stream;

import dev.molva.alert.History;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** The five-minute totals of a task's brands, kept for good. */
final class Buckets {
  static final String STORE = "buckets";

  private final KeyValueStore<Bucket, Totals> store;
  private final ListedSources sources;

  Buckets(ProcessingContext context) {
    store = context.getStateStore(STORE);
    sources = new ListedSources(context);
  }

  /** Returns the bucket's new totals. */
  Totals add(Delta delta) {
    Bucket bucket = delta.bucket();
    Totals before = Objects.requireNonNullElse(store.get(bucket), Totals.ZERO);
    Totals sum = before.plus(delta.change());
    Totals after = sum.withSources(sources.settle(bucket, before.bySource(), sum.bySource()));
    store.put(bucket, after.isZero() ? null : after);
    return after;
  }

  Totals sum(Window window) {
    return sum(window.brand(), window.from(), window.to());
  }

  /** From the period {@code from} up to but not including {@code to}. */
  Totals sum(String brand, int from, int to) {
    Totals sum = Totals.ZERO;
    try (KeyValueIterator<Bucket, Totals> range = range(brand, from, to)) {
      while (range.hasNext()) {
        sum = ListedSources.cut(sum.plus(range.next().value));
      }
    }
    return sum;
  }

  /** The first period from {@code from} on that has a post. */
  Optional<Integer> first(String brand, int from) {
    try (KeyValueIterator<Bucket, Totals> range = range(brand, from, Integer.MAX_VALUE)) {
      return range.hasNext() ? Optional.of(range.next().key.period()) : Optional.empty();
    }
  }

  History history(String brand) {
    return new History() {
      @Override
      public Counts between(Instant from, Instant to) {
        return sum(brand, Bucket.periodOf(from), Bucket.periodOf(to)).posts();
      }

      @Override
      public Optional<Instant> firstFrom(Instant from) {
        return first(brand, Bucket.periodOf(from)).map(Bucket::startOf);
      }
    };
  }

  private KeyValueIterator<Bucket, Totals> range(String brand, int from, int to) {
    return store.range(new Bucket(brand, from), new Bucket(brand, to - 1));
  }
}
