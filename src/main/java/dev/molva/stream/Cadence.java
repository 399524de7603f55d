package dev.molva.stream;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.streams.processor.api.ProcessingContext;

/**
 * Commits promptly while the process keeps up with its input, and seldom while it works off a
 * backlog. Readers see nothing before a commit, but each one stops its thread, and costs the broker
 * two writes for every partition that it touches. Thread-safe.
 */
final class Cadence {
  /** Streams' own interval, which passes whatever the backlog. */
  static final int LONGEST_MS = 500;

  private static final int SHORTEST_MS = 80;

  /** A queue of this many turns' work outweighs what a prompt commit would save. */
  private static final int BEHIND = 4;

  /** A commit takes in all the tasks of a thread, so they share its turns to ask for one. */
  @SuppressWarnings("ThreadLocalUsage") // The threads end with the stream.
  private final ThreadLocal<Turns> ofThread = ThreadLocal.withInitial(Turns::new);

  private final boolean adaptive;
  private final AtomicLong waiting = new AtomicLong();
  private final AtomicLong finished = new AtomicLong();

  private static final class Turns {
    long requests;
    long lastAtMs;
    long finishedThen;
  }

  /** Unless {@code adaptive}, only Streams' own interval counts. */
  Cadence(boolean adaptive) {
    this.adaptive = adaptive;
  }

  /** Tells of a change in the number of input records that are unread or in flight. */
  void addWaiting(long records) {
    waiting.addAndGet(records);
  }

  void finishOne() {
    finished.incrementAndGet();
  }

  /** The input records that are finished so far: a mark for {@link #isBehind}. */
  long finished() {
    return finished.get();
  }

  /** Whether the records that wait are several times as many as were finished since a mark. */
  boolean isBehind(long mark) {
    return waiting.get() > BEHIND * (finished() - mark);
  }

  /** One processor's wish for a commit. It is made, used and cancelled on the task's thread. */
  final class Commits {
    private final Turns turns = ofThread.get();
    private final ProcessingContext context;
    private final Alarm alarm;
    private long requestsAtWrite;

    Commits(ProcessingContext context) {
      this.context = context;
      alarm = new Alarm(context, this::requestIfDue);
    }

    /** To be called after a write that somebody waits for. */
    void soon() {
      requestsAtWrite = turns.requests;
      if (adaptive && !alarm.isSet()) {
        alarm.set(Duration.ofMillis(Math.max(1, restMs())));
      }
    }

    private void requestIfDue() {
      if (turns.requests == requestsAtWrite && restMs() <= 0) {
        if (!isBehind(turns.finishedThen)) {
          turns.requests++;
          context.commit();
        }
        turns.lastAtMs = context.currentSystemTimeMs();
        turns.finishedThen = finished();
      }
      if (turns.requests == requestsAtWrite) {
        soon();
      }
    }

    /** How long until the thread's next turn. A clock that was set back holds nothing up. */
    private long restMs() {
      long sinceMs = context.currentSystemTimeMs() - turns.lastAtMs;
      return sinceMs < 0 ? 0 : SHORTEST_MS - sinceMs;
    }

    void cancel() {
      alarm.cancel();
    }
  }
}
