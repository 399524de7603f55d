package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.BadRecordException;
import dev.molva.scoring.Post;
import dev.molva.serde.PostFile;
import dev.molva.serde.PostParser;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads files of posts for every command. A bad line is reported, counted and passed over. */
final class Rows {
  private static final int MOST_REPORTED = 100;

  private final String defaultSource;
  private final ZoneId zone;
  private int skipped;

  /** {@code label} is as the file spells it. */
  record Row(JsonNode json, Post post, @Nullable String label) {}

  Rows(String defaultSource, ZoneId zone) {
    this.defaultSource = defaultSource;
    this.zone = zone;
  }

  /** {@code each} may refuse a row too, with a {@link BadRecordException}. */
  void read(String name, Consumer<Row> each) {
    try (PostFile file = new PostFile(name)) {
      for (PostFile.Line line = file.next(); line != null; line = file.next()) {
        try {
          each.accept(parse(line.json(), line.defaultId()));
        } catch (BadRecordException e) {
          if (++skipped <= MOST_REPORTED) {
            System.err.println(line.place() + ": " + e.reason());
          }
        }
      }
    }
  }

  Row parse(JsonNode json, String defaultId) {
    PostParser parser =
        new PostParser(
            json, new PostParser.Defaults(defaultSource, defaultId, Instant.now(), zone));
    return new Row(json, parser.post(), parser.label());
  }

  /** Says how many lines were passed over, and returns the command's exit status. */
  int finish() {
    if (skipped > 0) {
      System.err.println(
          "Lines skipped: " + skipped + ". Molva reads JSON Lines: one UTF-8 JSON object a line.");
    }
    return skipped > 0 ? Molva.FAILED : 0;
  }
}
