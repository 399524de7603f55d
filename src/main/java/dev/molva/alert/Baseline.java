package dev.molva.alert;

import dev.molva.scoring.Counts;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;

/**
 * What is usual for a brand at some moment, in posts a second. It is the higher of the last hour,
 * which knows a busy day, and of the same hour on earlier days, which knows the morning's rise.
 *
 * @param others neutral and positive posts
 * @param seconds how much time the rates were measured over
 * @param daily whether an earlier day is known
 */
record Baseline(double negative, double others, double seconds, boolean daily) {
  private static final int DAYS = 7;
  static final Duration REACH = Duration.ofDays(DAYS + 1);

  private static final Duration HOUR = Duration.ofHours(1);
  private static final Duration HALF_HOUR = HOUR.dividedBy(2);
  private static final int DAYS_TO_SPARE_ONE = 3;

  /** A stretch of history. */
  private record Sample(Counts posts, double seconds) {
    static Sample of(History history, Instant from, Instant to) {
      return new Sample(history.between(from, to), (double) Duration.between(from, to).toSeconds());
    }

    Sample plus(Sample other) {
      return new Sample(posts.plus(other.posts), seconds + other.seconds);
    }

    Baseline rates() {
      long others = posts.neutral() + posts.positive();
      return new Baseline(posts.negative() / seconds, others / seconds, seconds, false);
    }
  }

  /**
   * Empty unless the brand has half an hour of history.
   *
   * @param end where history ends, and the span that is judged may start
   * @param step the start of the current step, in the zone whose days people live by
   */
  static Optional<Baseline> of(History history, Instant end, ZonedDateTime step) {
    Instant first = history.firstFrom(end.minus(REACH)).orElse(end);
    if (first.isAfter(end.minus(HALF_HOUR))) {
      return Optional.empty();
    }
    Baseline lastHour = Sample.of(history, ObjectUtils.max(first, end.minus(HOUR)), end).rates();
    List<Sample> days = new ArrayList<>();
    for (int back = 1; back <= DAYS; back++) {
      Instant middle = step.minusDays(back).toInstant();
      Instant from = ObjectUtils.max(first, middle.minus(HALF_HOUR));
      if (from.isBefore(middle.plus(HALF_HOUR))) {
        days.add(Sample.of(history, from, middle.plus(HALF_HOUR)));
      }
    }
    if (days.size() >= DAYS_TO_SPARE_ONE) {
      // So that last week's outage does not hide today's.
      days.remove(Collections.max(days, Comparator.comparingLong(day -> day.posts().negative())));
    }
    return Optional.of(
        days.stream()
            .reduce(Sample::plus)
            .map(sum -> lastHour.withDays(sum.rates()))
            .orElse(lastHour));
  }

  private Baseline withDays(Baseline other) {
    return new Baseline(
        Math.max(negative, other.negative),
        Math.max(others, other.others),
        seconds + other.seconds,
        true);
  }
}
