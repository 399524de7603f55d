package dev.molva.model;

/** Class probabilities, rounded to millionths so that sums of scores are exact in any order. */
public record Sentiment(double negative, double neutral, double positive) {
  public static final double MILLION = 1e6;

  public Sentiment {
    negative = Math.round(negative * MILLION) / MILLION;
    neutral = Math.round(neutral * MILLION) / MILLION;
    positive = Math.round(positive * MILLION) / MILLION;
  }

  public Label label() {
    if (neutral >= Math.max(negative, positive)) {
      return Label.NEUTRAL;
    }
    return positive > negative ? Label.POSITIVE : Label.NEGATIVE;
  }

  /** The probability of {@link #label}. */
  public double confidence() {
    return Math.max(neutral, Math.max(negative, positive));
  }

  /** P(positive) - P(negative). */
  public double score() {
    return scoreMillionths() / MILLION;
  }

  public int scoreMillionths() {
    return (int) Math.round((positive - negative) * MILLION);
  }
}
