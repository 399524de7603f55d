package dev.molva.scoring;

import dev.molva.model.Label;
import dev.molva.model.Sentiment;

/** Sums over posts, or a change to such sums. Integers only, so that order never matters. */
public record Totals(long negative, long neutral, long positive, long scoreMillionths) {
  public static final Totals ZERO = new Totals(0, 0, 0, 0);

  public static Totals of(Label label, int scoreMillionths) {
    return new Totals(
        label == Label.NEGATIVE ? 1 : 0,
        label == Label.NEUTRAL ? 1 : 0,
        label == Label.POSITIVE ? 1 : 0,
        scoreMillionths);
  }

  public Totals plus(Totals other) {
    return new Totals(
        negative + other.negative,
        neutral + other.neutral,
        positive + other.positive,
        scoreMillionths + other.scoreMillionths);
  }

  public Totals negated() {
    return new Totals(-negative, -neutral, -positive, -scoreMillionths);
  }

  public double netSentiment() {
    return perPost(positive - negative);
  }

  public double meanScore() {
    return perPost(scoreMillionths) / Sentiment.MILLION;
  }

  private double perPost(long sum) {
    long posts = negative + neutral + positive;
    return posts == 0 ? 0 : (double) sum / posts;
  }
}
