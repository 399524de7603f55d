package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.molva.embedded.EmbeddedBroker;
import dev.molva.model.FakeModel;
import dev.molva.scoring.Scorers;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The fault run's child: a broker ({@code broker FOLDER PORT}), or the service on a fake model
 * ({@code molva KEY=VALUE...}). It prints a line when it is ready, takes {@code slow MILLIS} and
 * {@code fail CALLS} on standard input, and ends with that input, so it never outlives the test.
 */
final class FaultyProcess {
  /** The model answers in batches, so that a kill always finds records waiting. */
  private static final long BATCH_MS = 20;

  private static final AtomicLong nextBatchMs = new AtomicLong(BATCH_MS);
  private static final AtomicLong failuresLeft = new AtomicLong();

  private FaultyProcess() {}

  public static void main(String[] arguments) {
    new Thread(FaultyProcess::obey).start();
    try {
      if (arguments[0].equals("broker")) {
        var unused = new EmbeddedBroker(Path.of(arguments[1]), Integer.parseInt(arguments[2]));
        System.out.println("ready");
      } else {
        serve(arguments);
      }
    } catch (RuntimeException e) {
      System.exit(Molva.report(e));
    }
  }

  private static void serve(String[] arguments) {
    Map<String, String> settings = new HashMap<>();
    for (int n = 1; n < arguments.length; n++) {
      String[] pair = arguments[n].split("=", 2);
      settings.put(pair[0], pair[1]);
    }
    FakeModel model = new FakeModel();
    model.failOn(text -> text.contains(SeededFeed.POISON) || failuresLeft.getAndDecrement() > 0);
    new Thread(() -> answerInBatches(model)).start();
    try (Service service = new Service().closeOnExit()) {
      Service.Running running =
          service.start(new Settings(settings), meters -> Scorers.with(model));
      System.out.println("ready");
      running.ended().join();
    }
  }

  private static void answerInBatches(FakeModel model) {
    for (CompletableFuture<Void> batch = model.hold(); ; ) {
      LockSupport.parkNanos(Duration.ofMillis(nextBatchMs.getAndSet(BATCH_MS)).toNanos());
      CompletableFuture<Void> next = model.hold();
      batch.complete(null);
      batch = next;
    }
  }

  private static void obey() {
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(
            line ->
                (line.startsWith("slow") ? nextBatchMs : failuresLeft)
                    .set(Long.parseLong(line.substring(line.indexOf(' ') + 1))));
    Runtime.getRuntime().halt(0);
  }
}
