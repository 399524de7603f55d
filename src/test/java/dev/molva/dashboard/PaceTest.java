package dev.molva.dashboard;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PaceTest {
  @Test
  @Timeout(60)
  void shouldRestUntilSomebodyLooks() throws Exception {
    assumeTrue(Runtime.getRuntime().availableProcessors() < 150, "Its share is a whole core here");
    Pace pace = new Pace();
    long work = Duration.ofDays(1).toNanos();
    FutureTask<Void> rest =
        new FutureTask<>(
            () -> {
              pace.yieldAfter(work);
              return null;
            });
    Thread follower = new Thread(rest);
    follower.start();
    await().until(() -> follower.getState() == Thread.State.TIMED_WAITING);
    pace.look();
    rest.get();
    pace.yieldAfter(work);
  }
}
