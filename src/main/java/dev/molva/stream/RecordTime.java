package dev.molva.stream;

import dev.molva.serde.Origin;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.streams.processor.TimestampExtractor;

/**
 * Puts the clock in place of a timestamp that would stop the stream: a missing one, or one so far
 * ahead that the broker would refuse it on the pending store's changelog. A replay could not work
 * that time out again, so the record's output states it in a header.
 */
public final class RecordTime implements TimestampExtractor {
  private static final String HEADER = "molva.time";
  private static final Pattern STATED =
      Pattern.compile("([\\w.-]+):(\\d{1,9}):(\\d{1,18})=(\\d{1,18})");
  private static final long FURTHEST_AHEAD_MS = 30 * 60_000;

  RecordTime() {}

  public static long of(long timestampMs, long nowMs) {
    return timestampMs < 0 || timestampMs > nowMs + FURTHEST_AHEAD_MS ? nowMs : timestampMs;
  }

  @Override
  public long extract(ConsumerRecord<Object, Object> record, long partitionTime) {
    long time = of(record.timestamp(), System.currentTimeMillis());
    if (time != record.timestamp()) {
      markReplaced(record.headers());
    }
    return time;
  }

  static void markReplaced(Headers input) {
    input.add(HEADER, new byte[0]);
  }

  /** Fills in the mark, if these headers have one. */
  static void state(Headers output, Origin origin) {
    if (output.lastHeader(HEADER) != null) {
      String stated = InputDecoder.place(origin) + "=" + origin.timestampMs();
      output.remove(HEADER).add(HEADER, stated.getBytes(StandardCharsets.UTF_8));
    }
  }

  /** The input record behind an output and the time that it was given, if that was not its own. */
  public static Optional<Origin> stated(Headers output) {
    return Optional.ofNullable(output.lastHeader(HEADER))
        .map(Header::value)
        .map(value -> STATED.matcher(new String(value, StandardCharsets.UTF_8)))
        .filter(Matcher::matches)
        .map(
            parts ->
                new Origin(
                    parts.group(1),
                    Integer.parseInt(parts.group(2)),
                    Long.parseLong(parts.group(3)),
                    Long.parseLong(parts.group(4))));
  }
}
