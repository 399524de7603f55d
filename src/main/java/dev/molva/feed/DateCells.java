package dev.molva.feed;

import dev.molva.serde.Times;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the dates that only the rest of their table can explain. */
final class DateCells {
  /** A spreadsheet's count of days, from 1927 on. */
  private static final Pattern SERIAL = Pattern.compile("\\d{5}([.,]\\d+)?");

  private static final Pattern PART_OF_DAY = Pattern.compile("0[.,]\\d+|0");
  private static final Pattern CLOCK = Pattern.compile("\\d{1,2}:\\d\\d.*");
  private static final Pattern DATE = Pattern.compile("\\d{5}|\\d[-./]\\d+[-./]\\d");
  private static final int SECONDS_A_DAY = 86_400;

  private final LocalDate dayZero;
  private final boolean dayFirst;
  private final boolean monthFirst;

  /** One 13/03 in the sample shows how to read every 01/03. */
  DateCells(List<String> sample, boolean from1904) {
    dayZero = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, 30);
    dayFirst = hasDayAt(1, sample);
    monthFirst = hasDayAt(2, sample);
  }

  private static boolean hasDayAt(int place, List<String> sample) {
    return sample.stream()
        .map(Times.SLASHED::matcher)
        .anyMatch(date -> date.lookingAt() && Integer.parseInt(date.group(place)) > 12);
  }

  /** Tells a column of whole times from one of times of day, or of durations. */
  static boolean hasDate(String cell) {
    return DATE.matcher(cell).find() && !PART_OF_DAY.matcher(cell).matches();
  }

  /** {@code clock} is from a column of its own, and counts if the date has no time of day. */
  String read(String date, String clock) {
    String plain = date;
    Matcher slashed = Times.SLASHED.matcher(date);
    if (SERIAL.matcher(date).matches()) {
      LocalDateTime time = dayZero.atStartOfDay().plusSeconds(seconds(date));
      boolean midnight = time.toLocalTime().equals(LocalTime.MIDNIGHT);
      plain = midnight ? time.toLocalDate().toString() : time.toString();
    } else if (dayFirst != monthFirst && slashed.lookingAt()) {
      plain = Times.dotted(date, slashed, dayFirst);
    }
    if (clock.isEmpty() || plain.contains(":") || plain.matches("\\d+")) {
      return plain;
    }
    if (PART_OF_DAY.matcher(clock).matches()) {
      return plain + " " + LocalTime.MIDNIGHT.plusSeconds(seconds(clock));
    }
    return CLOCK.matcher(clock).matches() ? plain + " " + clock : plain;
  }

  private static long seconds(String days) {
    return Math.round(Double.parseDouble(days.replace(',', '.')) * SECONDS_A_DAY);
  }
}
