package dev.molva.scoring;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/**
 * Scores many posts at once, so that they batch, and delivers the results in order on one thread of
 * its own. A result never waits for later input, so a command works at the end of a slow pipe.
 */
public final class InOrder implements AutoCloseable {
  /** Bounds memory: a post takes one permit, and one more for each thousand characters. */
  private static final int PERMITS =
      Math.max(2048, 512 * Runtime.getRuntime().availableProcessors());

  private final Scorer scorer;
  private final Runnable onIdle;
  private final Semaphore room = new Semaphore(PERMITS);
  private final ExecutorService delivery = Executors.newSingleThreadExecutor();
  private volatile CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

  /** {@code onIdle} runs after a delivery that leaves nothing in flight. */
  public InOrder(Scorer scorer, Runnable onIdle) {
    this.scorer = scorer;
    this.onIdle = onIdle;
  }

  /** Blocks while too much is in flight. Throws if an earlier post or delivery has failed. */
  public void score(Post post, Consumer<ScoredPost> receiver) {
    if (last.isCompletedExceptionally()) {
      last.join();
    }
    int permits = 1 + post.text().length() / 1000;
    room.acquireUninterruptibly(permits);
    last =
        last.thenAcceptBothAsync(
                scorer.score(() -> post),
                (previous, scored) -> {
                  receiver.accept(scored);
                  if (room.availablePermits() + permits == PERMITS) {
                    onIdle.run();
                  }
                },
                delivery)
            .whenComplete((done, failure) -> room.release(permits));
  }

  /** Waits for every delivery. */
  @Override
  public void close() {
    try {
      last.join();
    } finally {
      delivery.shutdown();
    }
  }
}
