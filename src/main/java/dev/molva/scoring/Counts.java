package dev.molva.scoring;

import dev.molva.model.Label;

/** A sum for each label, or a change to such sums. */
public record Counts(long negative, long neutral, long positive) {
  public static final Counts ZERO = new Counts(0, 0, 0);

  public static Counts of(Label label, long amount) {
    return new Counts(
        label == Label.NEGATIVE ? amount : 0,
        label == Label.NEUTRAL ? amount : 0,
        label == Label.POSITIVE ? amount : 0);
  }

  public Counts plus(Counts other) {
    return new Counts(
        negative + other.negative, neutral + other.neutral, positive + other.positive);
  }

  public Counts negated() {
    return new Counts(-negative, -neutral, -positive);
  }

  public long total() {
    return negative + neutral + positive;
  }

  public boolean isZero() {
    return (negative | neutral | positive) == 0;
  }

  /** (positive - negative) / total, or 0 with none. */
  public double netSentiment() {
    return total() == 0 ? 0 : (double) (positive - negative) / total();
  }
}
