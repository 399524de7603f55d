package dev.molva.stream;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** What the whole process has in flight, against what it may have. Thread-safe. */
final class Allowance {
  private static final int RECORDS_PER_CORE = 512;
  private static final int FEWEST_RECORDS = 2048;
  private static final long BYTES_PER_RECORD = 2048;
  private static final long STALL_NANOS = Duration.ofSeconds(1).toNanos();

  /** A post that waits for the model takes many times the bytes of its record. */
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 48;

  private final int mostRecords;
  private final long mostBytes;
  private final AtomicLong records = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();
  private volatile long movedAtNanos = System.nanoTime();

  /** 0 records means as many as keep this machine's cores busy. */
  Allowance(int records) {
    int cores = Runtime.getRuntime().availableProcessors();
    mostRecords = records > 0 ? records : Math.max(FEWEST_RECORDS, RECORDS_PER_CORE * cores);
    mostBytes = Math.min(MOST_BYTES, BYTES_PER_RECORD * Math.max(FEWEST_RECORDS, mostRecords));
  }

  /** Never refuses: what has been polled must be taken. */
  void take(int sizeBytes) {
    change(1, sizeBytes);
  }

  void release(int sizeBytes) {
    change(-1, -sizeBytes);
  }

  private void change(int count, int sizeBytes) {
    records.addAndGet(count);
    bytes.addAndGet(sizeBytes);
    movedAtNanos = System.nanoTime();
  }

  /** While it is, no more input is read. */
  boolean isFull() {
    return records.get() >= mostRecords || bytes.get() >= mostBytes;
  }

  /** Full, and not merely busy. */
  boolean isStalled() {
    return isFull() && System.nanoTime() - movedAtNanos > STALL_NANOS;
  }
}
