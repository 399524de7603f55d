package dev.molva.cli;

import dev.molva.replay.Progress;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Shows on standard error how far a replay has come. On Ctrl-C it stops the work at its next step,
 * and holds the exit back until it is closed, so that the stream commits and the scratch files go.
 */
final class ReplayProgress implements Progress, AutoCloseable {
  private static final Duration INTERVAL = Duration.ofSeconds(3);
  private static final Duration LONGEST_STOP = Duration.ofSeconds(30);

  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile boolean stopping;
  private String step = "";
  private long shownAtNanos;
  private long shownDone;

  ReplayProgress() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "molva-shutdown"));
  }

  @Override
  public void at(String current, long done, long total) {
    if (stopping) {
      throw new CancellationException();
    }
    long elapsedNanos = System.nanoTime() - shownAtNanos;
    boolean same = current.equals(step);
    if (same && elapsedNanos < INTERVAL.toNanos()) {
      return;
    }
    double perSecond = same ? (done - shownDone) * 1e9 / elapsedNanos : 0;
    System.err.printf(
        Locale.ROOT,
        "%s: %,d of %,d (%d%%)%s%n",
        current,
        done,
        total,
        total == 0 ? 100 : 100 * done / total,
        perSecond <= 0
            ? ""
            : String.format(
                Locale.ROOT, ", %,.0f/s, %,.0f s to go", perSecond, (total - done) / perSecond));
    step = current;
    shownAtNanos = System.nanoTime();
    shownDone = done;
  }

  private void stop() {
    stopping = true;
    try {
      var unused = closed.await(LONGEST_STOP.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
