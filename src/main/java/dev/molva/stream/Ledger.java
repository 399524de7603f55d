package dev.molva.stream;

import java.time.Duration;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Keeps each post's winning version. When another beats it, the old contribution is retracted and
 * the new one added, so a post counts once however often and in whatever order it arrives. Deltas
 * leave combined, which keeps the largest brand from being a hot key.
 */
final class Ledger implements Processor<byte[], Version, String, BrandNews> {
  static final String WINNERS = "ledger";
  static final String BACKLOG = "ledger-backlog";

  private final Horizon horizon;
  private final boolean alerts;
  private final int partitions;
  private final Cadence cadence;

  private ProcessorContext<String, BrandNews> context;
  private KeyValueStore<byte[], Version> winners;
  private Backlog backlog;
  private Quoter quoter;
  private Expiry expiry;

  Ledger(StreamSettings settings, Cadence cadence) {
    this.cadence = cadence;
    horizon = settings.horizon();
    alerts = settings.alerts() != null;
    partitions = settings.statePartitions();
  }

  @Override
  public void init(ProcessorContext<String, BrandNews> context) {
    this.context = context;
    winners = context.getStateStore(WINNERS);
    backlog =
        new Backlog(
            context,
            BACKLOG,
            cadence,
            Duration.ZERO,
            deltas -> Changes.of(deltas, partitions).forEach(this::tell));
    quoter = new Quoter(alerts ? this::tell : quote -> {});
    expiry = new Expiry(context, winners, horizon);
  }

  @Override
  public void process(Record<byte[], Version> record) {
    byte[] key = record.key();
    Version version = record.value();
    long nowMs = context.currentSystemTimeMs();
    if (horizon.excludes(version, nowMs)) {
      return;
    }
    Version winner = winners.get(key);
    if (winner != null) {
      if (Version.ORDER.compare(version, winner) <= 0 || horizon.protects(winner, version, nowMs)) {
        return;
      }
      backlog.add(winner.contribution().stream().map(Delta::negated).toList());
      quoter.withdraw(key, winner, nowMs);
    }
    winners.put(key, version.withoutExcerpt());
    backlog.add(version.contribution());
    quoter.offer(key, version, nowMs);
  }

  private void tell(BrandNews news) {
    context.forward(new Record<>(news.brand(), news, context.currentSystemTimeMs()));
  }

  @Override
  public void close() {
    if (backlog != null) {
      backlog.close();
      expiry.close();
    }
  }
}
