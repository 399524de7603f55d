package dev.molva.model;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** Negative for "плох", positive for "хорош", else neutral. It answers once its gate is open. */
public final class FakeModel implements Model {
  private volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);
  private volatile Predicate<String> failing = text -> false;

  /** From now on, fails the texts that {@code test} picks, with a message that quotes them. */
  public void failOn(Predicate<String> test) {
    failing = test;
  }

  /** Holds every later answer until the returned future is completed. */
  public CompletableFuture<Void> hold() {
    gate = new CompletableFuture<>();
    return gate;
  }

  @Override
  public String id() {
    return "fake@0";
  }

  @Override
  public boolean readsMarkers() {
    return false;
  }

  @Override
  public CompletableFuture<Reading> read(String text) {
    if (failing.test(text)) {
      return CompletableFuture.failedFuture(new IllegalStateException("broken on " + text));
    }
    Sentiment sentiment =
        text.contains("плох")
            ? new Sentiment(0.8, 0.1, 0.1)
            : text.contains("хорош") ? new Sentiment(0.1, 0.2, 0.7) : new Sentiment(0.1, 0.8, 0.1);
    return gate.thenApply(
        open ->
            new Reading() {
              @Override
              public Sentiment overall() {
                return sentiment;
              }

              @Override
              public Sentiment toward(List<Integer> markers, boolean subject) {
                throw new UnsupportedOperationException();
              }
            });
  }

  @Override
  public void close() {}
}
