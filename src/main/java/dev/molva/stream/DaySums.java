package dev.molva.stream;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.molva.scoring.Totals;

/**
 * The totals of windows of a whole day. Those in use are remembered and changed in step with the
 * buckets, so that a post does not cost a scan of its day; any may be forgotten at any time.
 */
final class DaySums {
  private static final int BYTES_OF_WINDOW = 440;
  private static final int BYTES_OF_PART = 110;

  private final Buckets buckets;
  private final Cache<Window, Totals> known;

  DaySums(Buckets buckets, long mostBytes) {
    this.buckets = buckets;
    known =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(mostBytes)
            .weigher(
                (Window window, Totals totals) ->
                    BYTES_OF_WINDOW
                        + window.brand().length()
                        + BYTES_OF_PART * (totals.bySource().size() + totals.byTopic().size()))
            .build();
  }

  Totals of(Window window) {
    return known.get(window, buckets::sum);
  }

  boolean knows(Window window) {
    return known.getIfPresent(window) != null;
  }

  /** Must be told of every change to a bucket of a window that it may know. */
  void changed(Window window, Totals change) {
    known
        .asMap()
        .computeIfPresent(
            window,
            (w, totals) ->
                ListedSources.canAdd(totals, change)
                    ? ListedSources.cut(totals.plus(change))
                    : null);
  }

  /** For when the period changes: the rolling windows of the last are told of no more changes. */
  void forgetRolling() {
    known.asMap().keySet().removeIf(Window::rolling);
  }
}
