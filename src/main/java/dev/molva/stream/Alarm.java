package dev.molva.stream;

import java.time.Duration;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.jspecify.annotations.Nullable;

/**
 * A wall-clock punctuator that fires once each time it is set. A repeating one would make an idle
 * service commit a transaction ten times a second, for ever.
 */
final class Alarm {
  private final ProcessingContext context;
  private final Runnable action;
  private @Nullable Cancellable scheduled;

  Alarm(ProcessingContext context, Runnable action) {
    this.context = context;
    this.action = action;
  }

  /** Does nothing if it is already set. */
  void set(Duration delay) {
    if (scheduled == null) {
      scheduled =
          context.schedule(
              delay,
              PunctuationType.WALL_CLOCK_TIME,
              now -> {
                cancel();
                action.run();
              });
    }
  }

  boolean isSet() {
    return scheduled != null;
  }

  /** A task that is closed may be revived, and keeps the punctuators that nobody cancelled. */
  void cancel() {
    if (scheduled != null) {
      scheduled.cancel();
      scheduled = null;
    }
  }
}
