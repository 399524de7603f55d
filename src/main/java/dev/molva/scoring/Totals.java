package dev.molva.scoring;

import dev.molva.model.Sentiment;

/**
 * Sums over posts, or a change to such sums. Integers only, so that order never matters.
 *
 * @param originals the posts that are not retweets
 * @param bySource may leave sources out, but is exact for those that it names
 */
public record Totals(
    Counts posts,
    long scoreMillionths,
    Counts originals,
    Counts reach,
    Breakdown bySource,
    Breakdown byTopic) {
  public static final Totals ZERO = plain(Counts.ZERO, 0);

  /** Of posts about which nothing else is known. */
  public static Totals plain(Counts posts, long scoreMillionths) {
    return new Totals(posts, scoreMillionths, posts, posts, Breakdown.EMPTY, Breakdown.EMPTY);
  }

  public Totals plus(Totals other) {
    return new Totals(
        posts.plus(other.posts),
        scoreMillionths + other.scoreMillionths,
        originals.plus(other.originals),
        reach.plus(other.reach),
        bySource.plus(other.bySource),
        byTopic.plus(other.byTopic));
  }

  public Totals negated() {
    return new Totals(
        posts.negated(),
        -scoreMillionths,
        originals.negated(),
        reach.negated(),
        bySource.negated(),
        byTopic.negated());
  }

  public Totals withSources(Breakdown sources) {
    return new Totals(posts, scoreMillionths, originals, reach, sources, byTopic);
  }

  public boolean isZero() {
    return posts.isZero() && equals(ZERO);
  }

  public double meanScore() {
    return posts.total() == 0 ? 0 : (double) scoreMillionths / posts.total() / Sentiment.MILLION;
  }
}
