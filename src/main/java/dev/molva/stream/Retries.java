package dev.molva.stream;

import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.scoring.Post;
import dev.molva.scoring.ScoredPost;
import dev.molva.scoring.Scorer;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.RandomStringUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Scores again the posts whose scoring failed, and finds out whose fault it was.
 *
 * <p>One failure takes a whole batch with it. So once a made-up probe shows that the model works,
 * all are tried again together, and those that still fail are tried one at a time. A post is blamed
 * only if it keeps failing between probes that pass. If the probes keep failing, the model is dead.
 */
final class Retries {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
  private static final int STRIKES = 10;

  private final Scorer scorer;
  private final Duration longestOutage;
  private final Counter failures;

  /** Ends its thread when idle. The fields below are that thread's alone. */
  private final Executor lane =
      new ThreadPoolExecutor(
          0,
          1,
          10,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          BasicThreadFactory.builder().namingPattern("molva-retries").daemon(true).build());

  private long workedAtNanos = System.nanoTime();
  private @Nullable RuntimeException death;

  Retries(Scorer scorer, Duration longestOutage, MeterRegistry meters) {
    this.scorer = scorer;
    this.longestOutage = longestOutage;
    failures = meters.counter("molva.model.retries");
  }

  /** The result fails with a {@link BadRecordException} if the post is to blame. */
  CompletableFuture<ScoredPost> score(Post post, BooleanSupplier abandoned) {
    long failedAtNanos = System.nanoTime();
    failures.increment();
    return CompletableFuture.runAsync(
            () -> {
              if (workedAtNanos - failedAtNanos < 0) {
                awaitModel(post, abandoned);
              }
            },
            lane)
        .thenCompose(working -> scorer.score(() -> post))
        .exceptionallyAsync(failure -> scoreAlone(post, abandoned), lane);
  }

  private ScoredPost scoreAlone(Post post, BooleanSupplier abandoned) {
    for (int strikes = 1; ; strikes++) {
      boolean steady = awaitModel(post, abandoned);
      try {
        return scorer.score(() -> post).join();
      } catch (CompletionException e) {
        if (e.getCause() instanceof BadRecordException bad) {
          throw bad;
        }
        failures.increment();
        if (!steady) {
          strikes = 0;
        } else if (strikes >= STRIKES && awaitModel(post, abandoned)) {
          // A message could quote the post.
          String cause = ExceptionUtils.getRootCause(e).getClass().getName();
          LOG.warn("A post is rejected, because scoring it fails every time with {}", cause);
          throw new BadRecordException(
              Code.UNSCORABLE, "scoring fails on this post alone, with " + cause);
        }
      }
    }
  }

  /** Returns once a probe has passed, and tells whether the first did. */
  private boolean awaitModel(Post like, BooleanSupplier abandoned) {
    long start = System.nanoTime();
    Backoff backoff = new Backoff();
    for (boolean first = true; !abandoned.getAsBoolean(); first = false) {
      if (death != null) {
        throw death;
      }
      try {
        scorer.score(() -> probe(like.text().length())).join();
        workedAtNanos = System.nanoTime();
        return first;
      } catch (CompletionException e) {
        if (System.nanoTime() - start > longestOutage.toNanos()) {
          death = new IllegalStateException("The model fails on every text", e.getCause());
        } else {
          LOG.warn(
              "The model fails: {}. Trying again in {} ms",
              ExceptionUtils.getRootCauseMessage(e),
              backoff.nextMs());
          backoff.sleep();
        }
      }
    }
    throw new CancellationException();
  }

  /** As long as the post, since a model short of memory fails only on long texts; never cached. */
  private static Post probe(int length) {
    String text =
        RandomStringUtils.insecure().nextAlphabetic(8) + StringUtils.repeat(" да", length / 3);
    Instant time = Instant.EPOCH;
    return new Post("", "", time, time, false, text, null, null, null, null, null, false);
  }
}
