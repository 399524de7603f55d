package dev.molva.scoring;

import dev.molva.model.Label;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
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
    private final TreeMap<Long, Map<Label, Integer>> counts = new TreeMap<>();

    public void add(Label truth, double score) {
      long tenths = Math.round(10 * (Math.max(-FURTHEST, Math.min(FURTHEST, score)) + SHIFT));
      counts
          .computeIfAbsent(tenths, unused -> new EnumMap<>(Label.class))
          .merge(truth, 1, Integer::sum);
    }

    /**
     * The thresholds, midway between scores, with the best macro-F1. They are equal if no post is
     * neutral.
     */
    public Thresholds fit() {
      List<Double> cuts = new ArrayList<>();
      List<Map<Label, Integer>> below = new ArrayList<>();
      Map<Label, Integer> total = new EnumMap<>(Label.class);
      long previous = counts.firstKey() - 2;
      for (Map.Entry<Long, Map<Label, Integer>> scores : counts.entrySet()) {
        cuts.add(between(previous, scores.getKey()));
        below.add(Map.copyOf(total));
        scores.getValue().forEach((truth, posts) -> total.merge(truth, posts, Integer::sum));
        previous = scores.getKey();
      }
      cuts.add(between(previous, previous + 2));
      below.add(total);

      boolean twoWay = !total.containsKey(Label.NEUTRAL);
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

    private static Confusion confusion(
        Map<Label, Integer> belowLow, Map<Label, Integer> belowHigh, Map<Label, Integer> total) {
      Confusion confusion = new Confusion();
      total.forEach(
          (truth, posts) -> {
            int negative = belowLow.getOrDefault(truth, 0);
            int notPositive = belowHigh.getOrDefault(truth, 0);
            confusion.add(truth, Label.NEGATIVE, negative);
            confusion.add(truth, Label.NEUTRAL, notPositive - negative);
            confusion.add(truth, Label.POSITIVE, posts - notPositive);
          });
      return confusion;
    }
  }
}
