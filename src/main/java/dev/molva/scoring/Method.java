package dev.molva.scoring;

import dev.molva.lexicon.LexiconScores;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The lexicon methods. */
public enum Method {
  SOCAL("SO-CAL", new Thresholds(-0.05, 1.05)),
  SENTISTRENGTH("SentiStrength", new Thresholds(-0.15, 0.25));

  private final String title;
  private final Thresholds thresholds;

  Method(String title, Thresholds thresholds) {
    this.title = title;
    this.thresholds = thresholds;
  }

  public static Optional<Method> named(String name) {
    return Arrays.stream(values())
        .filter(method -> method.key().equalsIgnoreCase(name))
        .findFirst();
  }

  /** The spelling in options, events and JSON. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String title() {
    return title;
  }

  /** Fitted with the bundled lexicon, on the SentiRuEval-2015 training tweets. */
  public Thresholds defaultThresholds() {
    return thresholds;
  }

  public double score(LexiconScores scores) {
    return this == SOCAL ? scores.soCal() : scores.sentiStrength().score();
  }
}
