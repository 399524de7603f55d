package dev.molva.stream;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** What the whole process may have in flight, shared evenly, so that partitions cost no memory. */
final class Allowance {
  private static final int RECORDS_PER_CORE = 512;
  private static final int FEWEST_RECORDS = 2048;
  private static final long BYTES_PER_RECORD = 2048;

  /** A post that waits for the model takes many times the bytes of its record. */
  private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 48;

  private final Set<Intake> holders = ConcurrentHashMap.newKeySet();
  private final int mostRecords;
  private final long mostBytes;

  /** 0 records means as many as keep this machine's cores busy. */
  Allowance(int records) {
    int cores = Runtime.getRuntime().availableProcessors();
    mostRecords = records > 0 ? records : Math.max(FEWEST_RECORDS, RECORDS_PER_CORE * cores);
    mostBytes = Math.min(MOST_BYTES, BYTES_PER_RECORD * Math.max(FEWEST_RECORDS, mostRecords));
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
    return records * shares > mostRecords || bytes * shares > mostBytes;
  }
}
