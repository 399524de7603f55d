package dev.molva.stream;

import dev.molva.serde.Origin;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Hands records to the workers, and forwards their results in order.
 *
 * <p>Offsets are committed past records that are still being scored, so each waits in a logged
 * store and leaves it in the transaction that writes its result. The store is cached and its slots
 * are reused, so a record that comes and goes between two commits never reaches the changelog.
 */
final class Intake implements Processor<byte[], byte[], byte[], Output> {
  static final String PENDING = "pending";

  private static final Duration CHECK_INTERVAL = Duration.ofMillis(10);
  private static final int MOST_PER_WAKE = 32;

  private final Work work;
  private final Patience patience;
  private final Allowance allowance;
  private final Deque<Pending> queue = new ArrayDeque<>();
  private final BitSet usedSlots = new BitSet();

  private ProcessorContext<byte[], Output> context;
  private KeyValueStore<Integer, Input> store;
  private Alarm alarm;
  private AtomicBoolean closed = new AtomicBoolean();
  private long nextSequence;
  private long pendingBytes;

  private record Pending(int slot, int sizeBytes, CompletableFuture<Output> output) {}

  Intake(Work work, Patience patience, Allowance allowance) {
    this.work = work;
    this.patience = patience;
    this.allowance = allowance;
  }

  @Override
  public void init(ProcessorContext<byte[], Output> context) {
    // A revived task gets init() again on the same object, with the store as of the last commit.
    close();
    this.context = context;
    store = context.getStateStore(PENDING);
    closed = new AtomicBoolean();
    alarm =
        new Alarm(
            context,
            () -> {
              patience.renew();
              forwardFinished();
            });
    List<KeyValue<Integer, Input>> unfinished = new ArrayList<>();
    try (KeyValueIterator<Integer, Input> stored = store.all()) {
      stored.forEachRemaining(unfinished::add);
    }
    unfinished.sort(Comparator.comparingLong(entry -> entry.value.sequence()));
    unfinished.forEach(entry -> start(entry.key, entry.value));
  }

  @Override
  public void process(Record<byte[], byte[]> record) {
    RecordMetadata source = context.recordMetadata().orElseThrow();
    Origin origin =
        new Origin(source.topic(), source.partition(), source.offset(), record.timestamp());
    work.select(new Input(nextSequence, origin, record.key(), record.value(), record.headers()))
        .ifPresent(this::take);
  }

  private void take(Input input) {
    Optional<Output> refusal = work.refuse(input);
    if (refusal.isPresent()) {
      forward(refusal.get());
      return;
    }
    int slot = usedSlots.nextClearBit(0);
    store.put(slot, input);
    start(slot, input);
    do {
      forwardFinished();
    } while (allowance.isExceeded(queue.size(), pendingBytes) && patience.await(worthWaking()));
  }

  /**
   * The first result, and those that follow it within a moment: with a quick model, waking for each
   * one would cost more than forwarding it.
   */
  private CompletableFuture<?> worthWaking() {
    CompletableFuture<Void> several =
        CompletableFuture.allOf(
                queue.stream()
                    .limit(Math.min(MOST_PER_WAKE, 1 + queue.size() / 8))
                    .map(Pending::output)
                    .toArray(CompletableFuture<?>[]::new))
            .completeOnTimeout(null, CHECK_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    return CompletableFuture.allOf(queue.element().output(), several);
  }

  private void start(int slot, Input input) {
    allowance.join(this);
    usedSlots.set(slot);
    nextSequence = input.sequence() + 1;
    pendingBytes += input.sizeBytes();
    queue.add(new Pending(slot, input.sizeBytes(), work.start(input, closed::get)));
    alarm.set(CHECK_INTERVAL);
  }

  private void forwardFinished() {
    while (!queue.isEmpty() && queue.element().output().isDone()) {
      Pending finished = queue.remove();
      forward(finished.output().join());
      store.put(finished.slot(), null);
      usedSlots.clear(finished.slot());
      pendingBytes -= finished.sizeBytes();
    }
    if (queue.isEmpty()) {
      allowance.leave(this);
    } else {
      alarm.set(CHECK_INTERVAL);
    }
  }

  /** Stamped with the clock: retention would delete an old post's time, and refuse a future one. */
  private void forward(Output output) {
    context.forward(
        new Record<>(output.key(), output, context.currentSystemTimeMs(), output.headers()));
  }

  @Override
  public void close() {
    closed.set(true);
    if (alarm != null) {
      alarm.cancel();
    }
    queue.forEach(pending -> pending.output().cancel(false));
    queue.clear();
    allowance.leave(this);
    usedSlots.clear();
    pendingBytes = 0;
  }
}
