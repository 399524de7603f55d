package dev.molva.model;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentMap;

/**
 * Reads a text that is seen again only once, even while the first reading is under way. Copies are
 * common: once links and retweet prefixes are gone, news and adverts repeat word for word.
 */
public final class Remembering implements Model {
  private static final int CHARACTERS_PER_TEXT = 200;

  private final Model model;
  private final ConcurrentMap<String, CompletableFuture<Reading>> readings;
  private final Counter hits;

  /** A text longer than a tweet counts as several of the {@code texts} kept. */
  public Remembering(Model model, int texts, MeterRegistry meters) {
    this.model = model;
    hits = meters.counter("molva.model.cache.hits");
    readings =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(texts)
            .<String, CompletableFuture<Reading>>weigher(
                (text, reading) -> 1 + text.length() / CHARACTERS_PER_TEXT)
            .build()
            .asMap();
  }

  @Override
  public CompletableFuture<Reading> read(String text) {
    CompletableFuture<Reading> known = readings.get(text);
    if (known != null && !known.isCompletedExceptionally()) {
      hits.increment();
      return known;
    }
    CompletableFuture<Reading> reading = model.read(text);
    readings.put(text, reading);
    return reading;
  }

  @Override
  public String id() {
    return model.id();
  }

  @Override
  public boolean readsMarkers() {
    return model.readsMarkers();
  }

  @Override
  public Focus focus() {
    return model.focus();
  }

  @Override
  public void close() {
    model.close();
  }
}
