package dev.molva.stream;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.errors.InterruptException;

/**
 * Limits how long a stream thread waits for the model or the registry. A thread that waits cannot
 * commit, and its transaction times out after ten seconds. So it waits one second in all between
 * punctuations; past that, intake is paused until the result comes, while polls and commits go on.
 */
final class Patience {
  private static final long BUDGET_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final ThreadLocal<Long> leftNanos = ThreadLocal.withInitial(() -> BUDGET_NANOS);
  private final Runnable pause;
  private final Runnable resume;
  private int awaited;

  Patience(Runnable pause, Runnable resume) {
    this.pause = pause;
    this.resume = resume;
  }

  /** Returns whether the result is in, be it a success or a failure. */
  boolean await(CompletableFuture<?> result) {
    long start = System.nanoTime();
    try {
      result.get(Math.max(0, leftNanos.get()), TimeUnit.NANOSECONDS);
      return true;
    } catch (ExecutionException | CancellationException e) {
      return true;
    } catch (TimeoutException e) {
      count(1);
      var unused = result.whenComplete((value, failure) -> count(-1));
      return false;
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } finally {
      leftNanos.set(leftNanos.get() - (System.nanoTime() - start));
    }
  }

  /** Called from a punctuator: the thread has come round its loop, where it commits. */
  void renew() {
    leftNanos.set(BUDGET_NANOS);
  }

  private synchronized void count(int change) {
    awaited += change;
    if (awaited == 0) {
      resume.run();
    } else if (awaited == change) {
      pause.run();
    }
  }
}
