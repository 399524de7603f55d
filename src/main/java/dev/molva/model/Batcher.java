package dev.molva.model;

import dev.molva.model.Network.Sequence;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Gathers sequences from any number of threads into batches of like length.
 *
 * <p>A free runner takes the sequence that has waited longest, and with it as many of the same
 * length as fit the token budget; if the network mixes lengths, those of the nearest lengths too.
 * So a lone post never waits for company, none starves, and batches grow with the load. Callers
 * bound how much they submit.
 */
final class Batcher implements AutoCloseable {
  private final Network network;
  private final int tokenBudget;
  private final List<Thread> runners = new ArrayList<>();
  private final NavigableMap<Integer, ArrayDeque<Job>> waitingByLength = new TreeMap<>();
  private final Timer queueing;
  private final Timer inference;
  private final DistributionSummary batchTexts;
  private final DistributionSummary batchTokens;
  private final Counter splits;
  private boolean closed;

  private record Job(Sequence sequence, long since, CompletableFuture<float[][]> logits) {}

  Batcher(Network network, int threads, int tokenBudget, MeterRegistry meters) {
    this.network = network;
    this.tokenBudget = tokenBudget;
    queueing = meters.timer("molva.model.queueing");
    inference = meters.timer("molva.model.inference");
    batchTexts = meters.summary("molva.model.batch.texts");
    batchTokens = meters.summary("molva.model.batch.tokens");
    splits = meters.counter("molva.model.batch.splits");
    for (int i = 0; i < threads; i++) {
      Thread runner = new Thread(this::serve, "molva-model-" + i);
      runner.setDaemon(true);
      runners.add(runner);
      runner.start();
    }
  }

  synchronized CompletableFuture<float[][]> submit(Sequence sequence) {
    Job job = new Job(sequence, System.nanoTime(), new CompletableFuture<>());
    if (closed) {
      job.logits().cancel(false);
    } else {
      waitingByLength.computeIfAbsent(sequence.ids().length, n -> new ArrayDeque<>()).add(job);
      notify();
    }
    return job.logits();
  }

  private void serve() {
    for (List<Job> batch = take(); !batch.isEmpty(); batch = take()) {
      run(batch);
    }
  }

  /** A batch that fails is split, so that running out of memory loses nothing that would fit. */
  private void run(List<Job> batch) {
    List<Sequence> sequences = batch.stream().map(Job::sequence).toList();
    long start = System.nanoTime();
    List<float[][]> logits;
    try {
      logits = network.run(sequences);
    } catch (RuntimeException | Error e) {
      if (batch.size() == 1) {
        batch.get(0).logits().completeExceptionally(e);
      } else {
        splits.increment();
        run(batch.subList(0, batch.size() / 2));
        run(batch.subList(batch.size() / 2, batch.size()));
      }
      return;
    }
    inference.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
    queueing.record(start - batch.get(0).since(), TimeUnit.NANOSECONDS);
    batchTexts.record(batch.size());
    batchTokens.record(sequences.stream().mapToInt(sequence -> sequence.ids().length).sum());
    for (int i = 0; i < batch.size(); i++) {
      batch.get(i).logits().complete(logits.get(i));
    }
  }

  /** Blocks for the next batch; an empty one means that the batcher is closed. */
  private synchronized List<Job> take() {
    while (waitingByLength.isEmpty()) {
      if (closed) {
        return List.of();
      }
      try {
        wait();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return List.of();
      }
    }
    int length =
        Collections.min(
                waitingByLength.entrySet(),
                Comparator.comparingLong(entry -> entry.getValue().element().since()))
            .getKey();
    List<Job> batch = new ArrayList<>();
    int shortest = network.mixesLengths() ? 0 : length;
    fill(batch, waitingByLength.subMap(shortest, true, length, true).descendingMap(), length);
    if (network.mixesLengths()) {
      fill(batch, waitingByLength.tailMap(length, false), length);
    }
    return batch;
  }

  private void fill(List<Job> batch, NavigableMap<Integer, ArrayDeque<Job>> from, int length) {
    for (Iterator<ArrayDeque<Job>> queues = from.values().iterator(); queues.hasNext(); ) {
      ArrayDeque<Job> queue = queues.next();
      int width = Math.max(length, queue.element().sequence().ids().length);
      while (!queue.isEmpty() && (batch.isEmpty() || (batch.size() + 1) * width <= tokenBudget)) {
        batch.add(queue.remove());
      }
      if (!queue.isEmpty()) {
        return;
      }
      queues.remove();
    }
  }

  /** Cancels what waits, and returns once no thread is inside the network. */
  @Override
  public void close() {
    List<Job> dropped = new ArrayList<>();
    synchronized (this) {
      closed = true;
      waitingByLength.values().forEach(dropped::addAll);
      waitingByLength.clear();
      notifyAll();
    }
    dropped.forEach(job -> job.logits().cancel(false));
    for (Thread runner : runners) {
      try {
        runner.join();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IllegalStateException("Interrupted while the model was running", e);
      }
    }
  }
}
