package dev.molva.stream;

import org.apache.kafka.common.errors.InterruptException;

/** The pauses between tries at one thing, each twice the last. */
final class Backoff {
  private static final long LONGEST_MS = 5000;

  private long nextMs = 100;

  long nextMs() {
    return nextMs;
  }

  void sleep() {
    try {
      Thread.sleep(nextMs);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
    nextMs = Math.min(LONGEST_MS, 2 * nextMs);
  }
}
