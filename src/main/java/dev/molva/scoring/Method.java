package dev.molva.scoring;

import dev.molva.lexicon.LexiconScores;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The lexicon methods. */
public enum Method {
  SOCAL("SO-CAL"),
  SENTISTRENGTH("SentiStrength");

  private final String title;

  Method(String title) {
    this.title = title;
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
    return this == SOCAL ? new Thresholds(-0.46, 1.04) : new Thresholds(-0.06, 0.74);
  }

  public double score(LexiconScores scores) {
    return this == SOCAL ? scores.soCal() : scores.sentiStrength().score();
  }
}
