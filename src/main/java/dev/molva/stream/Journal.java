package dev.molva.stream;

import dev.molva.scoring.Totals;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * A list of deltas in a cached, logged store. They are appended to small pages under reused keys,
 * so that the changelog gets a record for each page and not two for each delta.
 */
final class Journal {
  private static final int PAGE_BYTES = 1024;

  /** Page n is under the period n of a brand with no name. */
  private static final String PAGES = "";

  private final KeyValueStore<Bucket, byte[]> store;
  private final List<Bucket> keys = new ArrayList<>();
  private final ByteArrayOutputStream page = new ByteArrayOutputStream(2 * PAGE_BYTES);

  Journal(KeyValueStore<Bucket, byte[]> store) {
    this.store = store;
  }

  /** What the last commit left, in no order. To be called once, and first. */
  List<Delta> recover() {
    List<Delta> deltas = new ArrayList<>();
    try (KeyValueIterator<Bucket, byte[]> stored = store.all()) {
      while (stored.hasNext()) {
        KeyValue<Bucket, byte[]> entry = stored.next();
        keys.add(entry.key);
        if (entry.key.brand().equals(PAGES)) {
          deltas.addAll(Stored.readPage(entry.value, Delta::read));
        } else {
          // Format 1 kept each bucket's sum under its own key.
          Totals sum = StoredTotals.SERDE.deserializer().deserialize("", entry.value);
          deltas.add(new Delta(entry.key, sum));
        }
      }
    }
    return deltas;
  }

  void append(List<Delta> deltas) {
    for (int i = 0; i < deltas.size(); i++) {
      if (page.size() == 0 || page.size() >= PAGE_BYTES) {
        page.reset();
        keys.add(new Bucket(PAGES, keys.size()));
      }
      Stored.appendToPage(page, deltas.get(i), Delta::write);
      if (page.size() >= PAGE_BYTES || i == deltas.size() - 1) {
        store.put(keys.get(keys.size() - 1), page.toByteArray());
      }
    }
  }

  int pages() {
    return keys.size();
  }

  void clear() {
    keys.forEach(key -> store.put(key, null));
    keys.clear();
    page.reset();
  }
}
