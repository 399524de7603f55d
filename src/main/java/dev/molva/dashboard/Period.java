package dev.molva.dashboard;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/**
 * A stretch of time cut into the steps of a chart, with the equally long stretch before it. Times
 * are in Unix milliseconds.
 *
 * @param grain the coarsest stored windows that the steps are made of
 * @param edges step {@code n} is from edge {@code n} up to edge {@code n + 1}
 */
public record Period(Grain grain, List<Long> edges, List<Long> earlierEdges) {
  private static final int MOST_STEPS = 104;

  private record Step(Duration length, Grain grain) {}

  private static final List<Step> STEPS =
      List.of(
          new Step(Duration.ofMinutes(5), Grain.FIVE_MINUTES),
          new Step(Duration.ofMinutes(15), Grain.FIVE_MINUTES),
          new Step(Duration.ofHours(1), Grain.HOUR),
          new Step(Duration.ofHours(2), Grain.HOUR));

  /** Widened to whole steps. */
  public static Period between(long from, long to, ZoneId zone) {
    return of(from, to, false, zone);
  }

  /** It ends with the step that {@code now} is in. */
  public static Period last(long lengthMs, long now, ZoneId zone) {
    return of(now + 1 - lengthMs, now + 1, true, zone);
  }

  private static Period of(long from, long to, boolean keepLength, ZoneId zone) {
    for (Step step : STEPS) {
      long size = step.length().toMillis();
      if (to - from <= size * MOST_STEPS) {
        long end = ceiling(to, size);
        long start = keepLength ? end - ceiling(to - from, size) : Math.floorDiv(from, size);
        return cut(step.grain(), start, end, 1, unit -> unit * size);
      }
    }
    long end = dayOf(to - 1, zone) + 1;
    long dayMs = ChronoUnit.DAYS.getDuration().toMillis();
    long start = keepLength ? end - ceiling(to - from, dayMs) : dayOf(from, zone);
    return cut(
        Grain.DAY,
        start,
        end,
        ceiling(end - start, MOST_STEPS),
        day -> LocalDate.ofEpochDay(day).atStartOfDay(zone).toInstant().toEpochMilli());
  }

  /** {@code start} and {@code end} are numbers of units, of which a step has {@code stride}. */
  private static Period cut(
      Grain grain, long start, long end, long stride, LongUnaryOperator timeOfUnit) {
    List<Long> units =
        LongStream.rangeClosed(0, ceiling(end - start, stride))
            .mapToObj(step -> Math.min(start + step * stride, end))
            .toList();
    return new Period(
        grain,
        units.stream().map(timeOfUnit::applyAsLong).toList(),
        units.stream().map(unit -> timeOfUnit.applyAsLong(unit - (end - start))).toList());
  }

  private static long ceiling(long dividend, long divisor) {
    return -Math.floorDiv(-dividend, divisor);
  }

  private static long dayOf(long time, ZoneId zone) {
    return LocalDate.ofInstant(Instant.ofEpochMilli(time), zone).toEpochDay();
  }

  public int steps() {
    return edges.size() - 1;
  }

  long from() {
    return edges.get(0);
  }

  long to() {
    return edges.get(steps());
  }
}
