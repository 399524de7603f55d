package dev.molva.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.streams.errors.StreamsException;
import org.junit.jupiter.api.Test;

class LostTransactionsTest {
  private final LostTransactions lost = new LostTransactions();
  private final Throwable aborted = new StreamsException(new InvalidTxnStateException(""));

  @Test
  void shouldForgiveNothingElse() {
    Throwable replaced = new StreamsException(new FencedInstanceIdException(""));
    assertThat(lost.forgive(replaced, Instant.EPOCH)).isFalse();
    assertThat(lost.forgive(new IllegalStateException(), Instant.EPOCH)).isFalse();
  }

  @Test
  void shouldForgiveRareLossesForEverButNotARunOfThem() {
    assertThat(IntStream.range(0, 100))
        .allMatch(hour -> lost.forgive(aborted, Instant.ofEpochSecond(3600L * hour)));
    assertThat(IntStream.range(0, 100))
        .anyMatch(second -> !lost.forgive(aborted, Instant.ofEpochSecond(400_000L + second)));
  }
}
