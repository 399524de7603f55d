package dev.molva.stream;

import dev.molva.scoring.Totals;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/**
 * Holds deltas for a moment, adding up those of one bucket, then hands them on together. They are
 * in a journal meanwhile, because a commit may pass while they wait.
 */
final class Backlog {
  private static final Duration DELAY = Duration.ofMillis(200);
  private static final long LONGEST_DELAY_MS = 5000;
  private static final int MOST_BUCKETS = 20_000;
  private static final int MOST_PAGES = 4000;

  private final Map<Bucket, Totals> waiting = new LinkedHashMap<>();
  private final Set<String> brands = new HashSet<>();
  private final ProcessingContext context;
  private final Journal journal;
  private final long delayPerBrandMs;
  private final Consumer<List<Delta>> receiver;
  private final Alarm alarm;
  private final Cadence cadence;
  private final Cadence.Commits commits;
  private long sinceMs;
  private long finishedAtCheck;

  /** While the input is behind, many busy brands wait longer: {@code delayPerBrand} for each. */
  Backlog(
      ProcessingContext context,
      String storeName,
      Cadence cadence,
      Duration delayPerBrand,
      Consumer<List<Delta>> receiver) {
    this.context = context;
    this.journal = new Journal(context.getStateStore(storeName));
    this.delayPerBrandMs = delayPerBrand.toMillis();
    this.receiver = receiver;
    this.alarm = new Alarm(context, this::drainIfDue);
    this.cadence = cadence;
    this.commits = cadence.new Commits(context);
    journal.recover().forEach(this::hold);
  }

  void add(List<Delta> deltas) {
    journal.append(deltas);
    boolean full = waiting.size() >= MOST_BUCKETS || journal.pages() >= MOST_PAGES;
    for (Delta delta : deltas) {
      full |= hold(delta).bySource().size() > ListedSources.MOST;
    }
    if (full) {
      drain();
    }
  }

  private Totals hold(Delta delta) {
    if (waiting.isEmpty()) {
      sinceMs = context.currentSystemTimeMs();
      waitAMoment();
    }
    brands.add(delta.bucket().brand());
    return waiting.merge(delta.bucket(), delta.change(), Totals::plus);
  }

  private void waitAMoment() {
    finishedAtCheck = cadence.finished();
    alarm.set(DELAY);
  }

  private void drainIfDue() {
    long waitedMs = context.currentSystemTimeMs() - sinceMs;
    long dueMs = Math.min(LONGEST_DELAY_MS, brands.size() * delayPerBrandMs);
    // A clock that was set back must not hold the deltas.
    if (waitedMs >= 0 && waitedMs < dueMs && cadence.isBehind(finishedAtCheck)) {
      waitAMoment();
    } else {
      drain();
    }
  }

  private void drain() {
    List<Delta> deltas = new ArrayList<>(waiting.size());
    waiting.forEach(
        (bucket, change) -> {
          if (!change.isZero()) {
            deltas.add(new Delta(bucket, change));
          }
        });
    waiting.clear();
    brands.clear();
    journal.clear();
    receiver.accept(deltas);
    commits.soon();
  }

  void close() {
    alarm.cancel();
    commits.cancel();
  }
}
