package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.feed.PostFile;
import dev.molva.scoring.Post;
import dev.molva.serde.Field;
import dev.molva.serde.PostParser;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * Finds files that name no source and give one id to different posts, which would replace each
 * other. An edit keeps its post's {@code created_at}, and that tells it from a stranger.
 */
final class IdClashes {
  /** Beyond this, those of the least hashes are kept: the same sample of every file's ids. */
  private static final int MOST_IDS = 200_000;

  private record Seen(String file, Instant createdAt) {}

  private final NavigableMap<Long, Seen> byKeyHash = new TreeMap<>();

  private IdClashes() {}

  /**
   * Reads the files through, but no pipe, and leaves bad rows for the real reading to report.
   *
   * @throws SetupException at the first clash
   */
  static void refuse(List<String> names, Settings settings) {
    List<String> files = names.stream().filter(PostFile::canBeReadTwice).distinct().toList();
    if (files.size() > 1) {
      IdClashes clashes = new IdClashes();
      Rows rows = new Rows(settings, null, message -> {});
      files.forEach(file -> rows.readRecords(file, parser -> clashes.add(file, parser)));
    }
  }

  private void add(String file, PostParser parser) {
    Post post = parser.post();
    if (post.deleted()
        || parser.has(Field.SOURCE)
        || !parser.has(Field.ID)
        || !parser.has(Field.CREATED_AT)) {
      return;
    }
    long hash = MurmurHash3.hash128x64(post.key().getBytes(StandardCharsets.UTF_8))[0];
    Seen earlier = byKeyHash.put(hash, new Seen(file, post.createdAt()));
    if (earlier != null
        && !earlier.file().equals(file)
        && !earlier.createdAt().equals(post.createdAt())) {
      throw new SetupException(
          ("Nothing was sent: %s and %s name no source, and give the same id to posts created at"
                  + " %s and %s. If they come from different systems, ingest each with its own"
                  + " --source. If the later file should replace those posts, give one --source"
                  + " for both.")
              .formatted(earlier.file(), file, earlier.createdAt(), post.createdAt()));
    }
    if (byKeyHash.size() > MOST_IDS) {
      byKeyHash.pollLastEntry();
    }
  }
}
