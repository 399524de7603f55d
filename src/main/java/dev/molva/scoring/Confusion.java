package dev.molva.scoring;

import dev.molva.model.Label;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Counts of true against predicted labels, and the measures that follow, in percent. */
public final class Confusion {
  private static final Label[] LABELS = Label.values();

  private final Map<Label, Map<Label, Integer>> counts = new EnumMap<>(Label.class);

  public void add(Label truth, Label predicted) {
    add(truth, predicted, 1);
  }

  void add(Label truth, Label predicted, int times) {
    counts
        .computeIfAbsent(truth, unused -> new EnumMap<>(Label.class))
        .merge(predicted, times, Integer::sum);
  }

  public int count(Label truth, Label predicted) {
    return counts.getOrDefault(truth, Map.of()).getOrDefault(predicted, 0);
  }

  public int support(Label truth) {
    return (int) sum(predicted -> count(truth, predicted));
  }

  public int total() {
    return (int) sum(this::support);
  }

  public double precision(Label label) {
    return percent(count(label, label), sum(truth -> count(truth, label)));
  }

  public double recall(Label label) {
    return percent(count(label, label), support(label));
  }

  public double f1(Label label) {
    return percent(2.0 * count(label, label), support(label) + sum(truth -> count(truth, label)));
  }

  public double accuracy() {
    return percent(sum(label -> count(label, label)), total());
  }

  /** SentiRuEval's measure: the mean of F1(negative) and F1(positive). */
  public double fpn() {
    return (f1(Label.NEGATIVE) + f1(Label.POSITIVE)) / 2;
  }

  public double macroF1() {
    return overTrueClasses(this::f1);
  }

  public double macroRecall() {
    return overTrueClasses(this::recall);
  }

  private double overTrueClasses(ToDoubleFunction<Label> measure) {
    double present = sum(label -> Integer.signum(support(label)));
    return present == 0
        ? 0
        : sum(label -> support(label) > 0 ? measure.applyAsDouble(label) : 0) / present;
  }

  private static double sum(ToDoubleFunction<Label> term) {
    double sum = 0;
    for (Label label : LABELS) {
      sum += term.applyAsDouble(label);
    }
    return sum;
  }

  private static double percent(double part, double whole) {
    return whole == 0 ? 0 : 100 * part / whole;
  }
}
