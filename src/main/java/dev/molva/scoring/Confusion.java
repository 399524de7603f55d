package dev.molva.scoring;

import dev.molva.model.Label;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.lang3.tuple.Pair;

/** Counts of true against predicted labels, and the measures that follow, in percent. */
public final class Confusion {
  private final Map<Pair<Label, Label>, Integer> counts = new HashMap<>();

  public void add(Label truth, Label predicted) {
    counts.merge(Pair.of(truth, predicted), 1, Integer::sum);
  }

  public int count(Label truth, Label predicted) {
    return counts.getOrDefault(Pair.of(truth, predicted), 0);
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
    return Arrays.stream(Label.values())
        .filter(label -> support(label) > 0)
        .mapToDouble(measure)
        .average()
        .orElse(0);
  }

  private static double sum(ToDoubleFunction<Label> term) {
    return Arrays.stream(Label.values()).mapToDouble(term).sum();
  }

  private static double percent(double part, double whole) {
    return whole == 0 ? 0 : 100 * part / whole;
  }
}
