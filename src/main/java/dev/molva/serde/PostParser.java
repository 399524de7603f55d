package dev.molva.serde;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.scoring.Post;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Validates a record's fields and fills in the defaults, for topics and files alike. */
public final class PostParser {
  public static final int LONGEST_TEXT = 100_000;
  private static final int LONGEST_NAME = 1_000;
  private static final int LONGEST_URL = 8_000;
  private static final Instant EARLIEST = Instant.parse("1990-01-01T00:00:00Z");

  /** Wide enough for any local time that was sent as UTC. */
  private static final Duration FURTHEST_AHEAD = Duration.ofHours(24);

  /** Marks a record that has been through a mapping already, and must not go through another. */
  private static final String MAPPED = "_molva";

  /** What exports put where they have no value. */
  private static final Set<String> NOTHING =
      Set.of("-", "—", "null", "NULL", "None", "nan", "NaN", "NA", "n/a", "N/A", "#N/A", "#Н/Д");

  /** A spreadsheet's error, or a long number whose last digits a spreadsheet or a double lost. */
  private static final Pattern SPOILT_ID =
      Pattern.compile(
          "#[\\p{Lu}/0]+[!?]|\\d(?:[.,]\\d+)?[eE]\\+\\d+|\\d\\.\\d+E(?:1[6-9]|[2-9]\\d)");

  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,18}(?:\\.\\d+|,\\d{1,2})?(?:[eE][-+]?\\d{1,2})?");
  private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}(?:[\\h,.]\\d{3}){1,5}");
  private static final int MOST_STARS = 10;

  /**
   * What stands in for missing fields.
   *
   * @param time when the record was written
   * @param zone for times that name no offset
   */
  public record Defaults(String source, String id, Instant time, ZoneId zone) {}

  private final Fields.Found found;
  private final Defaults defaults;
  private final @Nullable Temporal created;
  private final @Nullable Temporal updated;

  /**
   * Finds the fields, and reads the times.
   *
   * @throws BadRecordException here or from {@link #post}, if the record is no post
   */
  public PostParser(JsonNode record, Fields fields, Defaults defaults) {
    if (!record.isObject()) {
      throw invalid("a post must be an object with a \"text\" field");
    }
    Fields used = record.has(MAPPED) ? Fields.USUAL : fields;
    this.found = used.find(Tweets.flatten(record), record);
    this.defaults = defaults;
    // Even a guessed one must be readable, or the post would be counted on the wrong day.
    created = time(Field.CREATED_AT, used.times());
    updated = optional(Field.UPDATED_AT, field -> time(field, used.times()));
  }

  public Post post() {
    String source =
        Objects.requireNonNullElse(optional(Field.SOURCE, this::name), defaults.source());
    String id = optional(Field.ID, this::id);
    Instant createdAt = instant(created);
    Instant updatedAt = instant(updated);
    if (Boolean.TRUE.equals(optional(Field.DELETED, this::flag))) {
      if (id == null) {
        throw invalid("a deletion needs the \"id\" of the post");
      }
      return Post.deletion(source, id, createdAt, updatedAt);
    }
    String text = string(Field.TEXT, LONGEST_TEXT);
    if (text == null) {
      throw invalid("\"text\" is missing; if it has another name, set molva.field.text (--field)");
    }
    return new Post(
        source,
        Objects.requireNonNullElse(id, defaults.id()),
        createdAt,
        updatedAt,
        false,
        text,
        optional(Field.AUTHOR, this::name),
        optional(Field.URL, field -> string(field, LONGEST_URL)),
        optional(Field.RATING, this::rating),
        optional(Field.REACH, this::count),
        optional(Field.BRAND, this::name),
        isRetweet());
  }

  /** Whether the record has a source, id or time of its own, so that no default stands in. */
  public boolean has(Field field) {
    return optional(field, field == Field.ID ? this::id : this::name) != null;
  }

  /** The true label in a file for evaluation or training. It is no part of the post. */
  public @Nullable String label() {
    JsonNode label = found.value(Field.LABEL);
    return label == null || !label.isValueNode() || label.asText().length() > LONGEST_NAME
        ? null
        : label.asText().strip();
  }

  /**
   * This record's {@link #post} and label as JSON that every Molva reads alike, whatever its
   * mapping. Times that the record lacks are left for the reader to fill in.
   *
   * @param localTimes whether a time that names no offset is left to the reader's zone
   */
  public ObjectNode portable(Post post, @Nullable String label, boolean localTimes) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    json.put("id", post.id()).put("source", post.source());
    json.put("created_at", spell(created, post.createdAt(), localTimes));
    json.put("updated_at", spell(updated, post.updatedAt(), localTimes));
    if (post.deleted()) {
      json.put("deleted", true);
    } else {
      json.put("text", post.text()).put("brand", post.brand()).put("label", label);
      json.put("author", post.author()).put("url", post.url());
      json.put("rating", post.rating()).put("reach", post.reach());
      json.put("retweet", post.retweet() ? Boolean.TRUE : null);
    }
    return json.put(MAPPED, 1).removeNulls();
  }

  private static @Nullable String spell(@Nullable Temporal given, Instant read, boolean local) {
    return given == null ? null : (local ? given : read).toString();
  }

  /** Null if the field is absent, or was taken for this one by its name and proves not to be. */
  private <T> @Nullable T optional(Field field, Function<Field, @Nullable T> read) {
    try {
      return found.value(field) == null ? null : read.apply(field);
    } catch (BadRecordException e) {
      if (found.isGuess(field)) {
        return null;
      }
      throw e;
    }
  }

  /** Without an id of its own a post cannot be edited, but neither can it replace another. */
  private @Nullable String id(Field field) {
    String id = name(field);
    boolean suspect = id != null && (id.contains("#") || id.contains("+") || id.contains("."));
    return suspect && SPOILT_ID.matcher(id).matches() ? null : id;
  }

  /** A short text field, stripped; null if it is absent, blank or a placeholder. */
  private @Nullable String name(Field field) {
    String value = string(field, LONGEST_NAME);
    return value == null || value.isBlank() || NOTHING.contains(value.strip())
        ? null
        : value.strip();
  }

  private @Nullable String string(Field field, int longest) {
    JsonNode value = found.value(field);
    if (value == null) {
      return null;
    }
    if (value.isContainerNode()) {
      throw invalid(field, "must be a single value, not an object or a list");
    }
    String text = value.asText();
    if (text.length() > longest) {
      throw new BadRecordException(
          Code.TOO_LARGE,
          "\"" + field.key() + "\" has " + text.length() + " characters; the limit is " + longest);
    }
    // Half a surrogate pair, as in a tweet cut mid-emoji, cannot be written out. Losing it here
    // keeps the score the same whether or not the post has been through a topic.
    return hasSurrogate(text)
        ? new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8)
        : text;
  }

  private static boolean hasSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** A "score" may be a count of votes, or a probability. */
  private @Nullable Double rating(Field field) {
    Double rating = number(field);
    boolean stars = rating != null && rating >= 1 && rating <= MOST_STARS;
    return stars || !found.isGuess(field) ? rating : null;
  }

  private @Nullable Long count(Field field) {
    String text = name(field);
    if (text != null && GROUPED.matcher(text).matches() && isTextual(field)) {
      return Long.valueOf(text.replaceAll("\\D", ""));
    }
    Double number = number(field);
    return number == null ? null : Long.valueOf(number.longValue());
  }

  private boolean isTextual(Field field) {
    JsonNode value = found.value(field);
    return value != null && value.isTextual();
  }

  private @Nullable Double number(Field field) {
    String text = name(field);
    if (text == null) {
      return null;
    }
    if (!NUMBER.matcher(text).matches()) {
      throw invalid(field, "must be a number, such as 4 or 4.5");
    }
    return Double.valueOf(text.replace(',', '.'));
  }

  /** Feeds also put the original's id or the original itself here, so no value is a fault. */
  private boolean isRetweet() {
    JsonNode value = found.value(Field.RETWEET);
    return value != null && (value.isObject() || Boolean.TRUE.equals(truth(value.asText())));
  }

  private @Nullable Boolean flag(Field field) {
    String text = name(field);
    if (text != null && truth(text) == null) {
      throw invalid(field, "must be true or false");
    }
    return text == null ? null : truth(text);
  }

  private static @Nullable Boolean truth(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true", "1", "1.0", "yes", "да", "истина" -> Boolean.TRUE;
      case "false", "0", "0.0", "no", "нет", "ложь" -> Boolean.FALSE;
      default -> null;
    };
  }

  private @Nullable Temporal time(Field field, Times times) {
    String text = name(field);
    if (text == null) {
      return null;
    }
    Temporal given;
    try {
      given = times.parse(text);
    } catch (DateTimeException e) {
      throw invalid(field, String.valueOf(e.getMessage()));
    }
    Instant time = instant(given);
    if (time.isBefore(EARLIEST)) {
      throw invalid(field, "is " + time + ", before 1990");
    }
    if (time.isAfter(defaults.time().plus(FURTHEST_AHEAD))) {
      throw invalid(field, "is " + time + ", over 24 hours after the record was written");
    }
    return given;
  }

  private Instant instant(@Nullable Temporal given) {
    Instant time = given == null ? defaults.time() : Times.inZone(given, defaults.zone());
    return time.truncatedTo(ChronoUnit.MILLIS);
  }

  private static BadRecordException invalid(Field field, String fault) {
    return invalid("\"" + field.key() + "\" " + fault);
  }

  private static BadRecordException invalid(String reason) {
    return new BadRecordException(Code.INVALID, reason);
  }
}
