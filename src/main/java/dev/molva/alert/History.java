package dev.molva.alert;

import dev.molva.scoring.Counts;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** One brand's posts, by when they were created. Every time is the start of a {@link #STEP}. */
public interface History {
  Duration STEP = Duration.ofMinutes(5);

  /** From {@code from} up to but not including {@code to}. */
  Counts between(Instant from, Instant to);

  /** The first step from {@code from} on that has a post. */
  Optional<Instant> firstFrom(Instant from);
}
