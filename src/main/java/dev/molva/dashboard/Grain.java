package dev.molva.dashboard;

import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** The lengths of the windows that the dashboard stores. */
public enum Grain {
  FIVE_MINUTES(5),
  HOUR(60),
  DAY(24 * 60);

  /** Stored as the grain's name. A day may really be shorter or longer. */
  final int minutes;

  Grain(int minutes) {
    this.minutes = minutes;
  }

  /** The start of the window that holds the five minutes beginning at {@code start}. */
  long around(long start, ZoneId zone) {
    Instant time = Instant.ofEpochMilli(start);
    return switch (this) {
      case FIVE_MINUTES -> start;
      case HOUR -> time.truncatedTo(ChronoUnit.HOURS).toEpochMilli();
      case DAY -> time.atZone(zone).toLocalDate().atStartOfDay(zone).toInstant().toEpochMilli();
    };
  }
}
