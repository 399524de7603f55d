package dev.molva.scoring;

import java.util.concurrent.CompletableFuture;

/** What gives posts their labels: a neural model or a lexicon method. Thread-safe. */
public interface Labeller extends AutoCloseable {
  /** For the {@code model} field of events. */
  String id();

  CompletableFuture<Verdict> label(Passage passage);

  @Override
  default void close() {}
}
