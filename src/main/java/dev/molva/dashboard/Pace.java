package dev.molva.dashboard;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Keeps indexing from slowing the stream for the sake of a dashboard that nobody is looking at. */
final class Pace {
  private static final Duration ATTENTION = Duration.ofSeconds(20);

  /** What one follower may take of the machine while it yields. */
  private static final double SHARE = 0.005;

  private long attentionEnds = System.nanoTime();

  /** Somebody is looking: every follower works at full speed for a while. */
  synchronized void look() {
    attentionEnds = System.nanoTime() + ATTENTION.toNanos();
    notifyAll();
  }

  static long threadCpuNanos() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  /** Rests long enough that this much work was a small share of the machine, or until a look. */
  synchronized void yieldAfter(long cpuNanos) throws InterruptedException {
    double duty = SHARE * Runtime.getRuntime().availableProcessors();
    long end = System.nanoTime() + (long) (cpuNanos * (1 / duty - 1));
    for (long now = System.nanoTime();
        now - end < 0 && now - attentionEnds >= 0;
        now = System.nanoTime()) {
      TimeUnit.NANOSECONDS.timedWait(this, end - now);
    }
  }
}
