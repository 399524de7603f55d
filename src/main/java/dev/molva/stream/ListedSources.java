package dev.molva.stream;

import dev.molva.scoring.Breakdown;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Bounds the sources that totals list to the first {@link #MOST} in {@link Breakdown}'s order. That
 * choice does not depend on which came first, and a window's first sources are among the first of
 * each of its buckets, so sums stay exact. A bucket's other sources wait in a store, one to a key,
 * in case deletions make room.
 */
final class ListedSources {
  static final String STORE = "unlisted-sources";
  static final int MOST = 32;

  private final KeyValueStore<Key, Counts> unlisted;

  /** As bytes, a bucket's sources lie together in {@link Breakdown}'s order. */
  record Key(Bucket bucket, String source) {
    static final Serde<Key> SERDE = Stored.serde(Key::write, Key::read);

    private void write(DataOutputStream out) throws IOException {
      bucket.write(out);
      out.writeShort(source.length());
      out.writeChars(source);
    }

    private static Key read(DataInputStream in) throws IOException {
      Bucket bucket = Bucket.read(in);
      char[] source = new char[in.readShort()];
      for (int i = 0; i < source.length; i++) {
        source[i] = in.readChar();
      }
      return new Key(bucket, new String(source));
    }
  }

  ListedSources(ProcessingContext context) {
    unlisted = context.getStateStore(STORE);
  }

  static Totals cut(Totals totals) {
    return totals.bySource().size() <= MOST
        ? totals
        : totals.withSources(totals.bySource().first(MOST));
  }

  /** Whether {@code cut(totals.plus(change))} is exact: no unlisted source can be moving up. */
  static boolean canAdd(Totals totals, Totals change) {
    return totals.bySource().size() < MOST
        || change.bySource().parts().stream()
            .map(Breakdown.Part::counts)
            .allMatch(c -> c.negative() >= 0 && c.neutral() >= 0 && c.positive() >= 0);
  }

  /** What a bucket lists, given what it listed {@code before} and that plus a change. */
  Breakdown settle(Bucket bucket, Breakdown before, Breakdown sum) {
    boolean wasFull = before.size() == MOST;
    if (!wasFull && sum.size() <= MOST) {
      return sum;
    }
    List<Breakdown.Part> listed = new ArrayList<>(MOST);
    for (Breakdown.Part part : sum.parts()) {
      boolean beyond =
          wasFull && Breakdown.compare(part.name(), before.parts().get(MOST - 1).name()) > 0;
      if (beyond || listed.size() == MOST) {
        Key key = new Key(bucket, part.name());
        Counts all = Objects.requireNonNullElse(unlisted.get(key), Counts.ZERO).plus(part.counts());
        unlisted.put(key, all.isZero() ? null : all);
      } else {
        listed.add(part);
      }
    }
    if (listed.size() < MOST) {
      fill(bucket, listed);
    }
    return new Breakdown(listed);
  }

  private void fill(Bucket bucket, List<Breakdown.Part> listed) {
    Key end = new Key(new Bucket(bucket.brand(), bucket.period() + 1), "");
    try (KeyValueIterator<Key, Counts> waiting = unlisted.range(new Key(bucket, ""), end)) {
      while (listed.size() < MOST && waiting.hasNext()) {
        KeyValue<Key, Counts> next = waiting.next();
        listed.add(new Breakdown.Part(next.key.source(), next.value));
        unlisted.put(next.key, null);
      }
    }
  }
}
