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
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.processor.api.RecordMetadata;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Hands records to the workers, and forwards their results in order. It never waits for one, since
 * a thread that waits cannot commit; {@link Clients} stops the input while too much is in flight.
 *
 * <p>Offsets are committed past records that are still being scored, so each waits in a logged
 * store and leaves it in the transaction that writes its result. The store is cached and its slots
 * are reused, so a record that comes and goes between two commits never reaches the changelog.
 */
final class Intake implements Processor<byte[], byte[], byte[], Output> {
  static final String PENDING = "pending";

  private static final Duration CHECK_INTERVAL = Duration.ofMillis(10);

  private final Work work;
  private final Allowance allowance;
  private final Cadence cadence;
  private final Deque<Pending> queue = new ArrayDeque<>();
  private final BitSet usedSlots = new BitSet();

  private ProcessorContext<byte[], Output> context;
  private KeyValueStore<Integer, Input> store;
  private Alarm alarm;
  private Cadence.Commits commits;
  private AtomicBoolean closed = new AtomicBoolean();
  private long nextSequence;

  private record Pending(int slot, int sizeBytes, CompletableFuture<Output> output) {}

  Intake(Work work) {
    this.work = work;
    allowance = work.allowance();
    cadence = work.cadence();
  }

  @Override
  public void init(ProcessorContext<byte[], Output> context) {
    // A revived task gets init() again on the same object, with the store as of the last commit.
    close();
    this.context = context;
    store = context.getStateStore(PENDING);
    closed = new AtomicBoolean();
    alarm = new Alarm(context, this::forwardFinished);
    commits = cadence.new Commits(context);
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
    forwardFinished();
  }

  private void start(int slot, Input input) {
    int sizeBytes = input.sizeBytes();
    allowance.take(sizeBytes);
    cadence.addWaiting(1);
    usedSlots.set(slot);
    nextSequence = input.sequence() + 1;
    queue.add(new Pending(slot, sizeBytes, work.start(input, closed::get)));
    alarm.set(CHECK_INTERVAL);
  }

  private void forwardFinished() {
    while (!queue.isEmpty() && queue.element().output().isDone()) {
      Pending finished = queue.remove();
      release(finished);
      forward(finished.output().join());
      store.put(finished.slot(), null);
      usedSlots.clear(finished.slot());
    }
    if (!queue.isEmpty()) {
      alarm.set(CHECK_INTERVAL);
    }
  }

  /** Stamped with the clock: retention would delete an old post's time, and refuse a future one. */
  private void forward(Output output) {
    context.forward(
        new Record<>(output.key(), output, context.currentSystemTimeMs(), output.headers()));
    cadence.finishOne();
    commits.soon();
  }

  private void release(Pending pending) {
    allowance.release(pending.sizeBytes());
    cadence.addWaiting(-1);
  }

  @Override
  public void close() {
    closed.set(true);
    if (alarm != null) {
      alarm.cancel();
      commits.cancel();
    }
    for (Pending pending : queue) {
      pending.output().cancel(false);
      release(pending);
    }
    queue.clear();
    usedSlots.clear();
  }
}
