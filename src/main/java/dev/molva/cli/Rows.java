package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.BadRecordException;
import dev.molva.feed.FileSettings;
import dev.molva.feed.Listener;
import dev.molva.feed.PostFile;
import dev.molva.scoring.Post;
import dev.molva.serde.Field;
import dev.molva.serde.Fields;
import dev.molva.serde.PostParser;
import dev.molva.stream.Topics;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads files of posts for every command. A bad row is reported, counted and passed over. */
final class Rows {
  private static final int MOST_REPORTED = 100;
  private static final Pattern OF_A_REVIEW = Pattern.compile("(?iu)(?<!p)review|отзыв");

  private final FileSettings files;
  private final @Nullable String source;
  private final ZoneId zone;
  private final Consumer<String> messages;
  private long skipped;

  /** {@code label} is as the file has it, unless the settings explain it. */
  record Row(Post post, @Nullable String label) {}

  /** {@code source} is for posts that name none; if it is null, the file decides. */
  Rows(Settings settings, @Nullable String source) {
    this(settings, source, System.err::println);
  }

  Rows(Settings settings, @Nullable String source, Consumer<String> messages) {
    files = Feeds.files(settings);
    this.source = source;
    zone = settings.zone();
    this.messages = messages;
  }

  /** {@code each} may refuse a row too, with a {@link BadRecordException}. */
  void read(String name, Consumer<Row> each) {
    readRecords(name, parser -> each.accept(row(parser)));
  }

  void readRecords(String name, Consumer<PostParser> each) {
    PostFile.read(
        name,
        files,
        new Listener() {
          private @Nullable String kind;

          @Override
          public void record(JsonNode record, String defaultId, @Nullable String ownSource) {
            // A bare deletion has too few names to tell by, and must find the post before it.
            if (kind == null || !isBareDeletion(record)) {
              kind = kind(record);
            }
            each.accept(parser(record, defaultId, ownSource == null ? kind : ownSource));
          }

          @Override
          public void fault(String place, BadRecordException cause) {
            if (++skipped <= MOST_REPORTED) {
              messages.accept(place + ": " + cause.reason());
            }
          }

          @Override
          public void note(String message) {
            messages.accept(message);
          }
        });
  }

  Row parse(JsonNode json, String defaultId) {
    return row(parser(json, defaultId, kind(json)));
  }

  private Row row(PostParser parser) {
    return new Row(parser.post(), label(parser));
  }

  @Nullable String label(PostParser parser) {
    String label = parser.label();
    return label == null ? null : files.labels().getOrDefault(label, label);
  }

  private PostParser parser(JsonNode json, String defaultId, String fileSource) {
    String fallback = source == null ? fileSource : source;
    return new PostParser(
        json, files.fields(), new PostParser.Defaults(fallback, defaultId, Instant.now(), zone));
  }

  private boolean isBareDeletion(JsonNode json) {
    if (json.has("text")) {
      return false;
    }
    Fields.Found found = files.fields().find(json);
    return found.value(Field.TEXT) == null && found.value(Field.DELETED) != null;
  }

  /** A record in Molva's own names is a tweet unless it says otherwise. */
  private static String kind(JsonNode json) {
    boolean review =
        !json.has("text")
            && json.propertyStream().anyMatch(field -> OF_A_REVIEW.matcher(field.getKey()).find());
    return review ? Topics.REVIEW : Topics.TWEET;
  }

  /** Says how many rows were passed over, and returns the command's exit status. */
  int finish() {
    if (skipped > 0) {
      messages.accept("Rows skipped: " + skipped);
    }
    return skipped > 0 ? Molva.FAILED : 0;
  }
}
