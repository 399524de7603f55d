package dev.molva.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.BadRecordException;
import dev.molva.scoring.Post;
import dev.molva.serde.Fields;
import dev.molva.serde.PostParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Everything that reading a file gave. */
final class Reading implements Listener {
  static final FileSettings NO_OPTIONS =
      new FileSettings(Fields.USUAL, null, null, null, "", "", List.of(), Map.of());
  private static final Instant NOW = Instant.parse("2026-12-31T00:00:00Z");

  final List<Post> posts = new CopyOnWriteArrayList<>();
  final List<String> labels = new CopyOnWriteArrayList<>();
  final List<String> faults = new CopyOnWriteArrayList<>();
  final List<String> notes = new CopyOnWriteArrayList<>();
  private final FileSettings settings;

  Reading(FileSettings settings) {
    this.settings = settings;
  }

  static Reading of(Path file, String content) {
    return of(file, content.getBytes(UTF_8), NO_OPTIONS);
  }

  static Reading of(Path file, byte[] content, FileSettings settings) {
    try {
      return new Reading(settings).read(Files.write(file, content).toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Reading read(String name) {
    PostFile.read(name, settings, this);
    return this;
  }

  List<String> texts() {
    return posts.stream().map(Post::text).toList();
  }

  List<String> times() {
    return posts.stream().map(post -> post.createdAt().toString()).toList();
  }

  @Override
  public void record(JsonNode record, String defaultId, String source) {
    PostParser parser =
        new PostParser(
            record,
            settings.fields(),
            new PostParser.Defaults(
                source == null ? "tweet" : source, defaultId, NOW, ZoneOffset.UTC));
    posts.add(parser.post());
    labels.add(parser.label());
  }

  /** Keeps the line and the reason. */
  @Override
  public void fault(String place, BadRecordException cause) {
    faults.add(place.substring(place.lastIndexOf(':') + 1) + ": " + cause.reason());
  }

  @Override
  public void note(String message) {
    notes.add(message);
  }
}
