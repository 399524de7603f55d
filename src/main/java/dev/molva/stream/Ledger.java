package dev.molva.stream;

import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Keeps each post's winning version. When another beats it, the old contribution is retracted and
 * the new one added, so a post counts once however often and in whatever order it arrives. Deltas
 * leave combined, which keeps the largest brand from being a hot key.
 */
final class Ledger implements Processor<byte[], Version, String, Delta> {
  static final String WINNERS = "ledger";
  static final String BACKLOG = "ledger-backlog";

  private KeyValueStore<byte[], Version> winners;
  private Backlog backlog;

  @Override
  public void init(ProcessorContext<String, Delta> context) {
    winners = context.getStateStore(WINNERS);
    backlog =
        new Backlog(
            context,
            BACKLOG,
            deltas -> {
              for (Delta delta : deltas) {
                context.forward(
                    new Record<>(delta.bucket().brand(), delta, context.currentSystemTimeMs()));
              }
            });
  }

  @Override
  public void process(Record<byte[], Version> record) {
    Version winner = winners.get(record.key());
    if (winner != null) {
      if (Version.RANK.compare(record.value(), winner) <= 0) {
        return;
      }
      winner.contribution().map(Delta::negated).forEach(backlog::add);
    }
    winners.put(record.key(), record.value());
    record.value().contribution().forEach(backlog::add);
  }

  @Override
  public void close() {
    if (backlog != null) {
      backlog.close();
    }
  }
}
