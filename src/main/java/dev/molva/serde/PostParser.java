package dev.molva.serde;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.scoring.Post;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Validates a record's fields and fills in the defaults, for topics and files alike. */
public final class PostParser {
  public static final int LONGEST_TEXT = 100_000;
  private static final int LONGEST_NAME = 1_000;
  private static final int LONGEST_URL = 8_000;
  private static final Instant EARLIEST = Instant.parse("1990-01-01T00:00:00Z");

  /** Wide enough for any local time that was sent as UTC. */
  private static final Duration FURTHEST_AHEAD = Duration.ofHours(24);

  /** As seconds this is the year 5138, and as milliseconds 1973, so the two cannot be confused. */
  private static final double FIRST_EPOCH_MILLIS = 1e11;

  private static final DateTimeFormatter TIME =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("['T'][ ]")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[ ][XXX][XX][X]")
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /**
   * What stands in for missing fields.
   *
   * @param time when the record was written
   * @param zone for times that name no offset
   */
  public record Defaults(String source, String id, Instant time, ZoneId zone) {}

  private final Map<String, JsonNode> fields = new HashMap<>();
  private final Defaults defaults;

  /** Field names match in any letter case. */
  public PostParser(JsonNode record, Defaults defaults) {
    if (!record.isObject()) {
      throw invalid("a post must be an object with a \"text\" field");
    }
    for (Map.Entry<String, JsonNode> field : record.properties()) {
      String name = field.getKey().strip().toLowerCase(Locale.ROOT);
      if (name.equals(field.getKey()) || !fields.containsKey(name)) {
        fields.put(name, field.getValue());
      }
    }
    this.defaults = defaults;
  }

  public Post post() {
    String source = Objects.requireNonNullElse(name("source"), defaults.source());
    String id = name("id");
    Instant createdAt = time("created_at");
    Instant updatedAt = time("updated_at");
    if (deleted()) {
      if (id == null) {
        throw invalid("a deletion needs the \"id\" of the post");
      }
      return Post.deletion(source, id, createdAt, updatedAt);
    }
    String text = string("text", LONGEST_TEXT);
    if (text == null) {
      throw invalid("\"text\" is missing");
    }
    Double reach = number("reach");
    return new Post(
        source,
        Objects.requireNonNullElse(id, defaults.id()),
        createdAt,
        updatedAt,
        false,
        text,
        name("author"),
        string("url", LONGEST_URL),
        number("rating"),
        reach == null ? null : Long.valueOf(reach.longValue()),
        name("brand"),
        false);
  }

  /** The true label in a file for evaluation or training. It is no part of the post. */
  public @Nullable String label() {
    JsonNode label = fields.getOrDefault("label", MissingNode.getInstance());
    return label.isValueNode() && !label.isNull() ? label.asText().strip() : null;
  }

  /** A short text field, stripped; null if it is absent or blank. */
  private @Nullable String name(String field) {
    String value = string(field, LONGEST_NAME);
    return value == null || value.isBlank() ? null : value.strip();
  }

  private @Nullable String string(String field, int longest) {
    JsonNode value = fields.getOrDefault(field, MissingNode.getInstance());
    if (value.isMissingNode() || value.isNull()) {
      return null;
    }
    if (value.isContainerNode()) {
      throw invalid("\"" + field + "\" must be a single value, not an object or a list");
    }
    String text = value.asText();
    if (text.length() > longest) {
      throw new BadRecordException(
          Code.TOO_LARGE,
          "\"" + field + "\" has " + text.length() + " characters; the limit is " + longest);
    }
    // Half a surrogate pair, as in a tweet cut mid-emoji, cannot be written out. Losing it here
    // keeps the score the same whether or not the post has been through a topic.
    return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
  }

  private @Nullable Double number(String field) {
    String text = name(field);
    if (text == null) {
      return null;
    }
    if (!text.matches("-?\\d{1,18}(\\.\\d+)?([eE][-+]?\\d{1,2})?")) {
      throw invalid("\"" + field + "\" must be a number, such as 4 or 4.5");
    }
    return Double.valueOf(text);
  }

  private boolean deleted() {
    return switch (Objects.requireNonNullElse(name("deleted"), "false").toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw invalid("\"deleted\" must be true or false");
    };
  }

  private Instant time(String field) {
    String text = name(field);
    if (text == null) {
      return defaults.time().truncatedTo(ChronoUnit.MILLIS);
    }
    Instant time;
    try {
      time = text.matches("\\d{1,15}(\\.\\d+(E\\d{1,2})?)?") ? fromEpoch(text) : fromIso(text);
    } catch (DateTimeException e) {
      throw invalid(
          "\"" + field + "\" must be like 2026-03-01T09:30:00Z, or Unix seconds or milliseconds");
    }
    if (time.isBefore(EARLIEST)) {
      throw invalid("\"" + field + "\" is " + time + ", before 1990");
    }
    if (time.isAfter(defaults.time().plus(FURTHEST_AHEAD))) {
      throw invalid(
          "\"" + field + "\" is " + time + ", over 24 hours after the record was written");
    }
    return time.truncatedTo(ChronoUnit.MILLIS);
  }

  private static Instant fromEpoch(String text) {
    double epoch = Double.parseDouble(text);
    return Instant.ofEpochMilli(Math.round(epoch < FIRST_EPOCH_MILLIS ? epoch * 1000 : epoch));
  }

  private Instant fromIso(String text) {
    TemporalAccessor parsed = TIME.parse(text);
    ZoneOffset offset = parsed.query(TemporalQueries.offset());
    return LocalDateTime.from(parsed).atZone(offset == null ? defaults.zone() : offset).toInstant();
  }

  private static BadRecordException invalid(String reason) {
    return new BadRecordException(Code.INVALID, reason);
  }
}
