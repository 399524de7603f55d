package dev.molva.scoring;

import java.nio.charset.StandardCharsets;
import java.time.Instant;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * One version of a tweet or review, or its deletion, with every default filled in. The fields are
 * described in {@code schemas/Post.avsc}.
 *
 * @param text empty for a deletion
 */
public record Post(
    String source,
    String id,
    Instant createdAt,
    Instant updatedAt,
    boolean deleted,
    String text,
    @Nullable String author,
    @Nullable String url,
    @Nullable Double rating,
    @Nullable Long reach,
    @Nullable String brand,
    boolean retweet) {

  public static Post deletion(String source, String id, Instant createdAt, Instant updatedAt) {
    return new Post(
        source, id, createdAt, updatedAt, true, "", null, null, null, null, null, false);
  }

  public Post with(String text, @Nullable String author, @Nullable String url) {
    return new Post(
        source, id, createdAt, updatedAt, deleted, text, author, url, rating, reach, brand,
        retweet);
  }

  /** The same for all versions of a post, and different for any other source or id. */
  public String key() {
    return source.replace("\\", "\\\\").replace(":", "\\:") + ":" + id;
  }

  /**
   * Settles which of two versions with the same {@code updatedAt} wins. Stored: never change it.
   */
  public long contentHash() {
    String content =
        "["
            + createdAt.toEpochMilli()
            + ", "
            + author
            + ", "
            + url
            + ", "
            + rating
            + ", "
            + reach
            + ", "
            + brand
            + ", "
            + text
            + "]";
    return MurmurHash3.hash128x64(content.getBytes(StandardCharsets.UTF_8))[0];
  }
}
