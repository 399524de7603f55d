package dev.molva.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.BadRecordException;
import dev.molva.model.FakeModel;
import dev.molva.scoring.Post;
import dev.molva.scoring.ScoredPost;
import dev.molva.scoring.Scorer;
import dev.molva.scoring.Scorers;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RetriesTest {
  private static final Duration LIMIT = Duration.ofSeconds(60);

  private final FakeModel model = new FakeModel();
  @AutoClose private final Scorer scorer = Scorers.with(model);
  private final Retries retries = new Retries(scorer, LIMIT, new SimpleMeterRegistry());

  @Test
  void shouldBlameNoPostForAModelThatFailsAtRandom() {
    Random random = new Random(1);
    model.failOn(text -> random.nextInt(5) == 0);
    List<CompletableFuture<ScoredPost>> results =
        IntStream.range(0, 100).mapToObj(n -> retry("ВТБ " + n)).toList();
    assertThat(results).allSatisfy(result -> assertThat(result).succeedsWithin(LIMIT));
  }

  @Test
  void shouldBlameNoLongPostForAModelThatIsShortOfMemoryForAWhile() {
    AtomicInteger failuresLeft = new AtomicInteger(3);
    AtomicInteger ownTries = new AtomicInteger();
    model.failOn(
        text -> {
          ownTries.addAndGet(text.contains("ВТБ") ? 1 : 0);
          return text.length() > 500 && failuresLeft.getAndDecrement() > 0;
        });
    assertThat(retry("ВТБ слово ".repeat(100))).succeedsWithin(LIMIT);
    assertThat(ownTries).as("the probes took the failures").hasValue(1);
  }

  @Test
  void shouldBlameThePostThatFailsAlone() {
    model.failOn(text -> text.contains("яд"));
    CompletableFuture<ScoredPost> poison = retry("яд");
    assertThat(retry("мёд")).succeedsWithin(LIMIT);
    assertThat(poison)
        .failsWithin(LIMIT)
        .withThrowableThat()
        .withCauseInstanceOf(BadRecordException.class);
  }

  @Test
  void shouldFailEveryPostWithTheCauseAndNoPostsTextWhenTheModelIsDead() {
    model.failOn(text -> true);
    Retries impatient = new Retries(scorer, Duration.ofMillis(200), new SimpleMeterRegistry());
    for (String text : List.of("тайна", "ещё тайна")) {
      assertThat(impatient.score(post(text), () -> false))
          .failsWithin(LIMIT)
          .withThrowableThat()
          .havingRootCause()
          .withMessageStartingWith("broken")
          .withMessageNotContaining("тайна");
    }
  }

  @Test
  void shouldGiveUpAPostThatNobodyWaitsFor() {
    model.failOn(text -> true);
    AtomicBoolean abandoned = new AtomicBoolean();
    CompletableFuture<ScoredPost> result = retries.score(post("ВТБ"), abandoned::get);
    abandoned.set(true);
    assertThat(result)
        .failsWithin(LIMIT)
        .withThrowableThat()
        .withRootCauseInstanceOf(CancellationException.class);
  }

  private CompletableFuture<ScoredPost> retry(String text) {
    return retries.score(post(text), () -> false);
  }

  private static Post post(String text) {
    Instant time = Instant.EPOCH;
    return new Post("tweet", "1", time, time, false, text, null, null, null, null, null, false);
  }
}
