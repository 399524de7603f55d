package dev.molva.bench;

import dev.molva.scoring.Enricher;
import dev.molva.scoring.InOrder;
import dev.molva.scoring.Passage;
import dev.molva.scoring.Post;
import dev.molva.scoring.Scorer;
import java.time.Duration;
import java.util.function.DoubleSupplier;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/** Times the stages that need no Kafka. Each warms up on later passes of the sample. */
public record Offline(Sample sample, int posts, Duration warmUp) {
  /** On one thread. Its tokens are words and marks. */
  public Measurement enrichment(Enricher enricher) {
    repeat(number -> enrich(enricher, number));
    long[] latencies = new long[posts];
    double tokens = 0;
    long start = System.nanoTime();
    for (int number = 0; number < posts; number++) {
      long before = System.nanoTime();
      tokens += enrich(enricher, number);
      latencies[number] = System.nanoTime() - before;
    }
    return Measurement.of("enrichment", posts, tokens, System.nanoTime() - start)
        .with("a post", latencies);
  }

  /** Enrichment and the model on all threads, as the score command runs them. */
  public Measurement model(Scorer scorer, DoubleSupplier tokensSoFar) {
    long[] lone = repeat(number -> scorer.score(() -> sample.post(number)).join());
    double tokens = tokensSoFar.getAsDouble();
    long start = System.nanoTime();
    try (InOrder inOrder = new InOrder(scorer, () -> {})) {
      for (int number = 0; number < posts; number++) {
        inOrder.score(sample.post(number), scored -> {});
      }
    }
    long nanos = System.nanoTime() - start;
    return Measurement.of("model", posts, tokensSoFar.getAsDouble() - tokens, nanos)
        .with("a lone post", lone);
  }

  private int enrich(Enricher enricher, int number) {
    Post post = sample.post(number);
    Passage passage = enricher.read(enricher.masked(post));
    enricher.enrich(post, passage);
    return passage.tokens().size();
  }

  /** Runs for the length of the warm-up, and returns how long each post took. */
  private long[] repeat(IntConsumer work) {
    LongStream.Builder latencies = LongStream.builder();
    long end = System.nanoTime() + warmUp.toNanos();
    int number = sample.nextPass(posts);
    do {
      long before = System.nanoTime();
      work.accept(number++);
      latencies.add(System.nanoTime() - before);
    } while (System.nanoTime() < end);
    return latencies.build().toArray();
  }
}
