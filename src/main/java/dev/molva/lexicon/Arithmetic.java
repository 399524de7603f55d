package dev.molva.lexicon;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A value that rules change in turn, with the steps written down if a person is to read them. */
final class Arithmetic {
  private final @Nullable StringBuilder steps;
  private double value;

  Arithmetic(double value, boolean shown) {
    this.value = value;
    steps = shown ? new StringBuilder(format(value)) : null;
  }

  static double round(double value) {
    return Math.round(value * 1e4) / 1e4;
  }

  static String format(double value) {
    return BigDecimal.valueOf(round(value)).stripTrailingZeros().toPlainString();
  }

  double value() {
    return value;
  }

  void times(double factor, String reason) {
    if (factor != 1) {
      step(value * factor, " × ", factor, reason);
    }
  }

  void over(int divisor, String reason) {
    if (divisor != 1) {
      step(value / divisor, " ÷ ", divisor, reason);
    }
  }

  void plus(double amount, String reason) {
    if (amount != 0) {
      step(value + amount, amount < 0 ? " - " : " + ", Math.abs(amount), reason);
    }
  }

  /** Adds to the value's distance from 0. */
  void strengthen(double amount, String reason) {
    plus(value < 0 ? -amount : amount, reason);
  }

  /** Such as "3 × 1.25 (очень) - 4 (не) = -0.25", to be read from left to right. */
  @Override
  public String toString() {
    String result = format(value);
    return steps == null || result.contentEquals(steps) ? result : steps + " = " + result;
  }

  private void step(double result, String operator, double operand, String reason) {
    if (steps != null && result != value) {
      steps.append(operator).append(format(operand)).append(" (").append(reason).append(')');
    }
    value = result;
  }
}
