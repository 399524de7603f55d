package dev.molva.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.model.Network.Sequence;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BatcherTest {
  private static final int FAILING_LENGTH = 13;

  /** Answers each sequence with its length, and holds its first batch until released. */
  private record Recorder(
      boolean mixesLengths,
      List<List<Integer>> batches,
      CompletableFuture<Void> busy,
      CompletableFuture<Void> release)
      implements Network {
    Recorder(boolean mixesLengths) {
      this(
          mixesLengths,
          new CopyOnWriteArrayList<>(),
          new CompletableFuture<>(),
          new CompletableFuture<>());
    }

    @Override
    public List<float[][]> run(List<Sequence> batch) {
      busy.complete(null);
      release.join();
      List<Integer> lengths = batch.stream().map(sequence -> sequence.ids().length).toList();
      if (lengths.contains(FAILING_LENGTH)) {
        throw new IllegalStateException("broken");
      }
      batches.add(lengths);
      return lengths.stream().map(length -> new float[][] {{length}}).toList();
    }
  }

  @Test
  void shouldBatchEqualLengthsOldestFirstUnderTheBudget() {
    assertThat(batches(false, 9, 5, 9, 40, 5, 9, 9))
        .containsExactly(List.of(1), List.of(9, 9, 9), List.of(5, 5), List.of(40), List.of(9));
  }

  @Test
  void shouldAddTheNearestLengthsWhenTheNetworkMixesThem() {
    assertThat(batches(true, 6, 20, 7, 5, 4, 8))
        .containsExactly(List.of(1), List.of(6, 5, 4, 7), List.of(20), List.of(8));
  }

  @Test
  void shouldFailOnlyTheBatchThatFailed() {
    Recorder network = new Recorder(false);
    network.release().complete(null);
    try (Batcher batcher = new Batcher(network, 1, 30, new SimpleMeterRegistry())) {
      assertThatThrownBy(batcher.submit(sequence(FAILING_LENGTH))::join)
          .hasRootCauseMessage("broken");
      assertThat(batcher.submit(sequence(4)).join()[0]).containsExactly(4);
    }
  }

  @Test
  void shouldSplitAFailedBatchAndLoseOnlyWhatFailsAlone() {
    Recorder network = new Recorder(true);
    try (Batcher batcher = new Batcher(network, 1, 100, new SimpleMeterRegistry())) {
      var unused = batcher.submit(sequence(1));
      network.busy().join();
      var results =
          IntStream.of(14, FAILING_LENGTH, 12, 11)
              .mapToObj(n -> batcher.submit(sequence(n)))
              .toList();
      network.release().complete(null);
      assertThat(
              results.stream()
                  .map(result -> result.exceptionally(e -> new float[][] {{-1}}).join()[0][0]))
          .containsExactly(14f, -1f, 12f, 11f);
    }
    assertThat(network.batches()).containsExactly(List.of(1), List.of(14), List.of(12, 11));
  }

  private static List<List<Integer>> batches(boolean mixesLengths, int... lengths) {
    Recorder network = new Recorder(mixesLengths);
    try (Batcher batcher = new Batcher(network, 1, 30, new SimpleMeterRegistry())) {
      CompletableFuture<float[][]> lone = batcher.submit(sequence(1));
      network.busy().join();
      List<CompletableFuture<float[][]>> results = new ArrayList<>();
      IntStream.of(lengths).forEach(length -> results.add(batcher.submit(sequence(length))));
      network.release().complete(null);
      assertThat(lone.join()[0]).containsExactly(1);
      assertThat(results.stream().mapToInt(result -> (int) result.join()[0][0]).toArray())
          .isEqualTo(lengths);
    }
    return network.batches();
  }

  private static Sequence sequence(int length) {
    return new Sequence(new long[length], new int[] {0});
  }
}
