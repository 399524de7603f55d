package dev.molva.scoring;

import dev.molva.scoring.ScoredPost.Findings;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * Enriches and scores posts on its own threads: the one path for the stream, the command line and
 * evaluation. It owns the labeller. Callers bound how many posts they have in flight.
 */
public final class Scorer implements AutoCloseable {
  private final Enricher enricher;
  private final Labeller labeller;
  private final ExecutorService workers;

  public Scorer(Enricher enricher, Labeller labeller, int threads) {
    this.enricher = enricher;
    this.labeller = labeller;
    workers =
        Executors.newFixedThreadPool(
            threads,
            BasicThreadFactory.builder().namingPattern("molva-worker-%d").daemon(true).build());
  }

  /**
   * {@code post} is called on a worker, so it may decode or block. What it throws fails the result.
   */
  public CompletableFuture<ScoredPost> score(Supplier<Post> post) {
    return CompletableFuture.completedFuture(post)
        .thenComposeAsync(supplier -> enrich(supplier.get()), workers);
  }

  private CompletableFuture<ScoredPost> enrich(Post post) {
    if (post.deleted()) {
      return CompletableFuture.completedFuture(new ScoredPost(post, null));
    }
    Post masked = enricher.masked(post);
    Passage passage = enricher.read(masked);
    Enrichment enrichment = enricher.enrich(post, passage);

    return labeller
        .label(passage)
        .thenApply(
            verdict -> new ScoredPost(masked, new Findings(enrichment, verdict, labeller.id())));
  }

  public String modelId() {
    return labeller.id();
  }

  public Enricher enricher() {
    return enricher;
  }

  /** Abandons unfinished posts. */
  @Override
  public void close() {
    workers.shutdownNow();
    try {
      // Native memory is freed only once no worker can be using it.
      if (workers.awaitTermination(1, TimeUnit.MINUTES)) {
        labeller.close();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
