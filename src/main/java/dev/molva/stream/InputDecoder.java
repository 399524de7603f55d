package dev.molva.stream;

import dev.molva.serde.Origin;
import dev.molva.serde.PostParser;
import dev.molva.serde.Values;
import java.time.Instant;
import java.time.ZoneId;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * Reads input records. A post's default source, id and times come from its record's origin alone,
 * so they are the same in a replay as they were live.
 *
 * @param topics the live service's
 */
public record InputDecoder(Values values, Topics topics, ZoneId zone) {

  /** Names one input record for good. */
  public static String place(Origin origin) {
    return origin.topic() + ":" + origin.partition() + ":" + origin.offset();
  }

  /** Throws as {@link Values#read} does. */
  public PostParser read(Origin origin, Headers headers, byte @Nullable [] value) {
    return values.parser(origin.topic(), headers, value, defaults(origin));
  }

  private PostParser.Defaults defaults(Origin origin) {
    return new PostParser.Defaults(
        topics.defaultSource(origin.topic()),
        place(origin),
        Instant.ofEpochMilli(origin.timestampMs()),
        zone);
  }
}
