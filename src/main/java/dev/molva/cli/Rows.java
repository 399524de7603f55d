package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.BadRecordException;
import dev.molva.feed.FileSettings;
import dev.molva.feed.Listener;
import dev.molva.feed.PostFile;
import dev.molva.scoring.Post;
import dev.molva.serde.PostParser;
import dev.molva.stream.Topics;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.BiConsumer;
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
  private long skipped;

  /** {@code json} is as the file has it; so is {@code label}, unless the settings explain it. */
  record Row(JsonNode json, Post post, @Nullable String label) {}

  /** {@code source} is for posts that name none; if it is null, the file decides. */
  Rows(Settings settings, @Nullable String source) {
    files = Feeds.files(settings);
    this.source = source;
    zone = settings.zone();
  }

  /** {@code each} may refuse a row too, with a {@link BadRecordException}. */
  void read(String name, Consumer<Row> each) {
    readRecords(name, (json, parser) -> each.accept(new Row(json, parser.post(), label(parser))));
  }

  void readRecords(String name, BiConsumer<JsonNode, PostParser> each) {
    PostFile.read(
        name,
        files,
        new Listener() {
          @Override
          public void record(JsonNode record, String defaultId, @Nullable String ownSource) {
            each.accept(record, parser(record, defaultId, ownSource));
          }

          @Override
          public void fault(String place, BadRecordException cause) {
            if (++skipped <= MOST_REPORTED) {
              System.err.println(place + ": " + cause.reason());
            }
          }

          @Override
          public void note(String message) {
            System.err.println(message);
          }
        });
  }

  Row parse(JsonNode json, String defaultId) {
    PostParser parser = parser(json, defaultId, null);
    return new Row(json, parser.post(), label(parser));
  }

  @Nullable String label(PostParser parser) {
    String label = parser.label();
    return label == null ? null : files.labels().getOrDefault(label, label);
  }

  private PostParser parser(JsonNode json, String defaultId, @Nullable String ownSource) {
    String fallback = source != null ? source : ownSource != null ? ownSource : kind(json);
    return new PostParser(
        json, files.fields(), new PostParser.Defaults(fallback, defaultId, Instant.now(), zone));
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
      System.err.println("Rows skipped: " + skipped);
    }
    return skipped > 0 ? Molva.FAILED : 0;
  }
}
