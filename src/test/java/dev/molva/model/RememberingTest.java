package dev.molva.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RememberingTest {
  private final FakeModel inner = new FakeModel();
  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  private final Remembering model = new Remembering(inner, 10, meters);

  @Test
  void shouldShareAReadingThatIsUnderWay() {
    CompletableFuture<Void> gate = inner.hold();
    CompletableFuture<Model.Reading> first = model.read("плохо");
    CompletableFuture<Model.Reading> second = model.read("плохо");
    gate.complete(null);
    assertThat(second.join()).isSameAs(first.join()).isNotSameAs(model.read("хорошо").join());
  }

  @Test
  void shouldForgetAFailure() {
    inner.hold().completeExceptionally(new IllegalStateException("broken"));
    assertThat(model.read("плохо")).isCompletedExceptionally();
    inner.hold().complete(null);
    assertThat(model.read("плохо").join().overall().label()).isEqualTo(Label.NEGATIVE);
  }

  @Test
  void shouldKeepNoMoreThanItsBound() {
    IntStream.range(0, 200).forEach(n -> model.read("text " + n % 100).join());
    assertThat(meters.counter("molva.model.cache.hits").count()).isBetween(0.0, 10.0);
  }
}
