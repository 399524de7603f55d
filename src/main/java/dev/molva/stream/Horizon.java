package dev.molva.stream;

import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.scoring.Post;
import java.time.Duration;
import java.time.Instant;

/**
 * How long after its creation a post may still arrive or change.
 *
 * @param length zero if there is no such limit
 */
public record Horizon(Duration length) {
  public static final Horizon NONE = new Horizon(Duration.ZERO);

  /** How far the ledger may lag behind {@link #admit} and still count all that was admitted. */
  private static final long GRACE_MS = Duration.ofDays(1).toMillis();

  /** How far a version's {@code created_at} can be ahead of a later one's {@code updated_at}. */
  private static final long AHEAD_MS = Duration.ofDays(1).toMillis();

  public boolean isSet() {
    return !length.isZero();
  }

  public boolean isFrozen(Instant createdAt, Instant now) {
    return isFrozen(Bucket.periodOf(createdAt), now.toEpochMilli());
  }

  /**
   * Lets a post in.
   *
   * @throws BadRecordException if the post belongs in a frozen window
   */
  public void admit(Post post, Instant now) {
    if (isFrozen(post.createdAt(), now)) {
      throw new BadRecordException(
          Code.INVALID, "\"created_at\" is " + post.createdAt() + ", older than molva.horizon");
    }
  }

  /** Whether a version comes too late to count. A promoted replay's was never admitted. */
  boolean excludes(Version version, long nowMs) {
    return isFrozen(version.period(), version.rank().revision() > 0 ? nowMs : nowMs - GRACE_MS);
  }

  /** Whether a winner stays as it is, because its window froze before the other was admitted. */
  boolean protects(Version winner, Version challenger, long nowMs) {
    return isFrozen(winner.period(), nowMs) && !isFrozen(challenger.period(), nowMs);
  }

  /** Whether every version that this one would beat is excluded by now. */
  boolean hasOutlived(Version winner, long nowMs) {
    int latest = Math.max(winner.period(), Bucket.periodOf(winner.rank().updatedAtMs()));
    return isFrozen(latest, nowMs - GRACE_MS - AHEAD_MS);
  }

  private boolean isFrozen(int period, long nowMs) {
    return isSet() && period < Bucket.periodOf(nowMs - length.toMillis());
  }
}
