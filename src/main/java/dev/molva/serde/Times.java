package dev.molva.serde;

import dev.molva.SetupException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads times as people and programs write them. Immutable. */
public final class Times {
  /** A date that does not say which of its first two numbers is the day. */
  public static final Pattern SLASHED =
      Pattern.compile("(\\d{1,2})[/-](\\d{1,2})(?:/(?=\\d{2})|-(?=\\d{4}))");

  private static final String DAY_FIRST = "day-first";
  private static final String MONTH_FIRST = "month-first";
  private static final Locale RUSSIAN = Locale.forLanguageTag("ru");
  private static final String UTC_SHAPE = "0000-00-00T00:00:00.000";
  private static final int SECONDS_END = UTC_SHAPE.indexOf('.');
  private static final Pattern EPOCH = Pattern.compile("\\d{1,19}(\\.\\d{1,20}(E\\d{1,2})?)?");

  /** As seconds this is the year 5138, and as milliseconds 1973, so units cannot be confused. */
  private static final BigDecimal FIRST_IN_FINER_UNIT = BigDecimal.valueOf(100_000_000_000L);

  private record Form(Pattern start, DateTimeFormatter formatter) {}

  private static final List<Form> FORMS =
      List.of(
          form("\\d{4}-", "uuuu-M-d", Locale.US),
          form("\\d{4}[/.]", "uuuu[/][.]M[/][.]d", Locale.US),
          new Form(
              Pattern.compile("\\d{1,2}\\.\\d"),
              withClock(date("d.M.").appendValueReduced(ChronoField.YEAR, 2, 4, 1990), Locale.US)),
          form("\\d{1,2} \\p{IsCyrillic}", "d [MMMM][MMM] uuuu", RUSSIAN),
          form(
              "(\\w{3}, )?\\d{1,2}[ -]\\p{Alpha}",
              "[EEE, ]d[ ][-][MMMM][MMM][ ][-]uuuu", Locale.US),
          form("\\p{Alpha}+ \\d", "[MMMM][MMM] d[,] uuuu", Locale.US),
          // Twitter's first API.
          new Form(
              Pattern.compile("\\p{Alpha}{3} \\p{Alpha}{3} "),
              strict(date("EEE MMM d HH:mm:ss XX uuuu"), Locale.US)));

  private final String format;
  private final @Nullable DateTimeFormatter own;

  /**
   * Refuses a bad format with a {@link SetupException}.
   *
   * @param format empty, day-first, month-first, or a {@link DateTimeFormatter} pattern that is
   *     tried before the usual forms
   */
  public Times(String format) {
    this.format = format;
    try {
      own =
          List.of("", DAY_FIRST, MONTH_FIRST).contains(format)
              ? null
              : strict(date(format).parseDefaulting(ChronoField.ERA, 1), Locale.US);
    } catch (IllegalArgumentException e) {
      throw new SetupException(
          "The date format must be day-first, month-first or a pattern such as dd/MM/yyyy HH:mm",
          e);
    }
  }

  /** False if the user has said how dates are written. */
  public boolean isOpen() {
    return format.isEmpty();
  }

  /**
   * An {@link Instant}, or a {@link LocalDateTime} if the text names no offset.
   *
   * @throws DateTimeException whose message completes "the field ..." and quotes only digits
   */
  Temporal parse(String text) {
    if (own != null) {
      try {
        return resolve(own.parse(text));
      } catch (DateTimeException e) {
        return usual(text);
      }
    }
    return usual(text);
  }

  /** Throws as {@link #parse} does. {@code zone} is for a text that names no offset. */
  public Instant instant(String text, ZoneId zone) {
    return inZone(parse(text), zone);
  }

  static Instant inZone(Temporal time, ZoneId zone) {
    return time instanceof LocalDateTime local ? local.atZone(zone).toInstant() : (Instant) time;
  }

  /**
   * Nearly every time is in one form, and a formatter would take longer over it than all else that
   * is done to read a post. Null for any other form.
   */
  private static @Nullable Instant utc(String text) {
    int end = text.length() - 1;
    if ((end != SECONDS_END && end != UTC_SHAPE.length()) || text.charAt(end) != 'Z') {
      return null;
    }
    int[] numbers = new int[7];
    for (int i = 0, number = 0; i < end; i++) {
      char letter = text.charAt(i);
      if (UTC_SHAPE.charAt(i) == '0' && letter >= '0' && letter <= '9') {
        numbers[number] = 10 * numbers[number] + letter - '0';
      } else if (letter == UTC_SHAPE.charAt(i)) {
        number++;
      } else {
        return null;
      }
    }
    try {
      return LocalDateTime.of(
              numbers[0],
              numbers[1],
              numbers[2],
              numbers[3],
              numbers[4],
              numbers[5],
              numbers[6] * 1_000_000)
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      throw unreadable();
    }
  }

  private Temporal usual(String text) {
    Instant utc = utc(text);
    if (utc != null) {
      return utc;
    }
    if (EPOCH.matcher(text).matches()) {
      return fromEpoch(new BigDecimal(text));
    }
    Matcher slashed = SLASHED.matcher(text);
    String plain = slashed.lookingAt() ? dotted(text, slashed, isDayFirst(slashed)) : text;
    for (Form form : FORMS) {
      if (form.start().matcher(plain).lookingAt()) {
        try {
          return resolve(
              form.formatter().parse(plain.replace('\u00a0', ' ').replace('\u202f', ' ')));
        } catch (DateTimeException e) {
          throw unreadable();
        }
      }
    }
    throw unreadable();
  }

  private static DateTimeException unreadable() {
    return new DateTimeException(
        "must be like 2026-03-01T09:30:00Z or 01.03.2026 09:30, or Unix time; for another form,"
            + " set molva.date.format (--date-format)");
  }

  private boolean isDayFirst(Matcher date) {
    if (format.equals(DAY_FIRST) || format.equals(MONTH_FIRST)) {
      return format.equals(DAY_FIRST);
    }
    int first = Integer.parseInt(date.group(1));
    int second = Integer.parseInt(date.group(2));
    if (first <= 12 && second <= 12 && first != second) {
      throw new DateTimeException(
          "starts with %s, where either number may be the day; set molva.date.format"
                  .formatted(date.group())
              + " (--date-format) to day-first or month-first");
    }
    return first > 12;
  }

  /** The text that {@link #SLASHED} matched the start of, in the form 31.01.2026. */
  public static String dotted(String text, Matcher date, boolean dayFirst) {
    return date.group(dayFirst ? 1 : 2)
        + "."
        + date.group(dayFirst ? 2 : 1)
        + "."
        + text.substring(date.end());
  }

  /** Seconds, milliseconds, microseconds or nanoseconds. */
  private static Instant fromEpoch(BigDecimal epoch) {
    BigDecimal seconds = epoch;
    for (int units = 0; seconds.compareTo(FIRST_IN_FINER_UNIT) >= 0; units++) {
      if (units == 3) {
        throw unreadable();
      }
      seconds = seconds.movePointLeft(3);
    }
    return Instant.ofEpochMilli(
        seconds.movePointRight(3).setScale(0, RoundingMode.HALF_UP).longValue());
  }

  private static Temporal resolve(TemporalAccessor parsed) {
    LocalDateTime local =
        LocalDate.from(parsed)
            .atTime(
                Objects.requireNonNullElse(
                    parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    ZoneId zone = offset == null ? parsed.query(TemporalQueries.zoneId()) : offset;
    return zone == null ? local : local.atZone(zone).toInstant();
  }

  private static Form form(String start, String date, Locale locale) {
    return new Form(Pattern.compile(start), withClock(date(date), locale));
  }

  private static DateTimeFormatterBuilder date(String pattern) {
    return new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
  }

  private static DateTimeFormatter withClock(DateTimeFormatterBuilder date, Locale locale) {
    return strict(
        date.appendPattern("[' года'][' г.'][,][ ]['T']['в ']['at '][h:mm[:ss] a][H:mm[:ss")
            .optionalStart()
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .optionalEnd()
            .appendPattern("]][ ][XXX][XX][X]['['VV']']")
            .optionalStart()
            .appendOffset("+HH:MM", "UTC")
            .optionalEnd()
            .optionalStart()
            .appendOffset("+HH:MM", "GMT")
            .optionalEnd(),
        locale);
  }

  private static DateTimeFormatter strict(DateTimeFormatterBuilder builder, Locale locale) {
    return builder.toFormatter(locale).withResolverStyle(ResolverStyle.STRICT);
  }
}
