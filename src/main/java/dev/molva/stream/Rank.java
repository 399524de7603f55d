package dev.molva.stream;

import dev.molva.scoring.Post;
import java.util.Comparator;

/** Orders the versions of one post: the greatest is the winner. */
public record Rank(long updatedAtMs, boolean deleted, long revision, long contentHash)
    implements Comparable<Rank> {
  private static final Comparator<Rank> ORDER =
      Comparator.comparingLong(Rank::updatedAtMs)
          .thenComparing(Rank::deleted)
          .thenComparingLong(Rank::revision)
          .thenComparingLong(Rank::contentHash);

  public static Rank of(Post post, long revision) {
    return new Rank(post.updatedAt().toEpochMilli(), post.deleted(), revision, post.contentHash());
  }

  @Override
  public int compareTo(Rank other) {
    return ORDER.compare(this, other);
  }
}
