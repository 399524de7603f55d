package dev.molva.stream;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.TransactionAbortableException;

/**
 * A broker that was away aborts the transactions that timed out meanwhile. Streams gets over that
 * itself in most places, but dies of it in some, though a new thread would resume from the last
 * commit with nothing lost.
 */
final class LostTransactions {
  private static final List<Class<? extends Throwable>> SIGNS =
      List.of(
          InvalidTxnStateException.class,
          InvalidProducerEpochException.class,
          InvalidPidMappingException.class,
          ProducerFencedException.class,
          TransactionAbortableException.class,
          OutOfOrderSequenceException.class);

  /** More than one outage costs the most threads that there are by default. */
  private static final int MOST = 20;

  private static final Duration WITHIN = Duration.ofMinutes(10);

  private final Deque<Instant> recent = new ArrayDeque<>();

  /** Whether a thread that died of this is to be replaced. Not if it keeps happening. */
  synchronized boolean forgive(Throwable failure, Instant now) {
    if (SIGNS.stream().noneMatch(sign -> ExceptionUtils.indexOfType(failure, sign) >= 0)) {
      return false;
    }
    recent.removeIf(time -> time.isBefore(now.minus(WITHIN)));
    recent.add(now);
    return recent.size() <= MOST;
  }
}
