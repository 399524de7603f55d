package dev.molva.lexicon;

import java.util.List;

/** English forms that take their value from an adjective's entry. */
final class English {
  private English() {}

  /** The adjectives that an adverb may be made from; none unless it ends in -ly. */
  static List<String> adjectivesOf(String adverb) {
    if (adverb.length() < 5 || !adverb.endsWith("ly")) {
      return List.of();
    }
    String stem = adverb.substring(0, adverb.length() - 2);
    if (stem.endsWith("i")) {
      return List.of(stem.substring(0, stem.length() - 1) + "y");
    }
    return stem.endsWith("ical")
        ? List.of(stem, stem.substring(0, stem.length() - 2))
        : List.of(stem, stem + "le", stem + "l");
  }

  static boolean isComparative(String form, String adjective) {
    return form.endsWith("er") && !form.equals(adjective);
  }

  static boolean isSuperlative(String form, String adjective) {
    return form.endsWith("est") && !form.equals(adjective);
  }
}
