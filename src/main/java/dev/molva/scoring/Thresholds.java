package dev.molva.scoring;

import dev.molva.model.Label;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns a lexicon method's score into a label: negative below low, positive above high. */
public record Thresholds(double low, double high) {
  /** For two classes: a text with no sentiment, or with a SentiStrength tie, is positive. */
  public static final Thresholds TWO_WAY = new Thresholds(-0.36, -0.36);

  /**
   * Fitting rounds scores to tenths and keeps them within this, to bound the pairs that it tries.
   */
  private static final int FURTHEST = 20;

  /** Moves the edges between tenths off 1.25 and the like, which many posts score. */
  private static final double SHIFT = 0.01;

  public Label label(double score) {
    if (score < low) {
      return Label.NEGATIVE;
    }
    return score > high ? Label.POSITIVE : Label.NEUTRAL;
  }

  /** As the settings take it. */
  @Override
  public String toString() {
    return plain(low) + "," + plain(high);
  }

  private static String plain(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }

  /** The scores of labelled posts. */
  public static final class Sample {
    private final TreeMap<Long, int[]> counts = new TreeMap<>();

    public void add(Label truth, double score) {
      long tenths = Math.round(10 * (Math.max(-FURTHEST, Math.min(FURTHEST, score)) + SHIFT));
      counts.computeIfAbsent(tenths, s -> new int[Label.values().length])[truth.ordinal()]++;
    }

    /**
     * The thresholds, midway between scores, with the best macro-F1. They are equal if no post is
     * neutral.
     */
    public Thresholds fit() {
      List<Double> cuts = new ArrayList<>();
      List<int[]> below = new ArrayList<>();
      int[] total = new int[Label.values().length];
      long previous = counts.firstKey() - 2;
      for (Map.Entry<Long, int[]> scores : counts.entrySet()) {
        cuts.add(between(previous, scores.getKey()));
        below.add(total.clone());
        for (int i = 0; i < total.length; i++) {
          total[i] += scores.getValue()[i];
        }
        previous = scores.getKey();
      }
      cuts.add(between(previous, previous + 2));
      below.add(total);

      boolean twoWay = total[Label.NEUTRAL.ordinal()] == 0;
      Thresholds best = TWO_WAY;
      double bestF1 = -1;
      for (int low = 0; low < cuts.size(); low++) {
        for (int high = low; high < (twoWay ? low + 1 : cuts.size()); high++) {
          double f1 = confusion(below.get(low), below.get(high), total).macroF1();
          if (f1 > bestF1) {
            bestF1 = f1;
            best = new Thresholds(cuts.get(low), cuts.get(high));
          }
        }
      }
      return best;
    }

    /** The edge between tenths that is nearest the middle. */
    private static double between(long lowerTenths, long upperTenths) {
      return Math.round(Math.floorDiv(lowerTenths + upperTenths, 2) * 10 + 5 - 100 * SHIFT) / 100.0;
    }

    private static Confusion confusion(int[] belowLow, int[] belowHigh, int[] total) {
      Confusion confusion = new Confusion();
      for (Label truth : Label.values()) {
        int i = truth.ordinal();
        confusion.add(truth, Label.NEGATIVE, belowLow[i]);
        confusion.add(truth, Label.NEUTRAL, belowHigh[i] - belowLow[i]);
        confusion.add(truth, Label.POSITIVE, total[i] - belowHigh[i]);
      }
      return confusion;
    }
  }
}
