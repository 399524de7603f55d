package dev.molva.stream;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the whole process may have in flight, shared evenly, so that partitions cost no memory. */
final class Allowance {
  private static final long MOST_BYTES = 4 << 20;

  private final Set<Intake> holders = ConcurrentHashMap.newKeySet();
  private final int mostRecords;

  Allowance(int mostRecords) {
    this.mostRecords = mostRecords;
  }

  void join(Intake holder) {
    holders.add(holder);
  }

  void leave(Intake holder) {
    holders.remove(holder);
  }

  /** Whether one holder with this much in flight is over its share. */
  boolean isExceeded(long records, long bytes) {
    int shares = holders.size();
    return records * shares > mostRecords || bytes * shares > MOST_BYTES;
  }
}
