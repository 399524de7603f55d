package dev.molva.lexicon;

import dev.molva.text.Letters;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The voting lexicon of Kotelnikova et al.: the entries that enough source lexicons agree on. */
public final class Vote {
  private static final Pattern WORDS = Pattern.compile("\\p{L}[\\p{L}' -]{0,100}");
  private static final int UNWEIGHTED = 3;
  private static final int WEAKEST = 2;
  private static final int STRONGEST = 5;

  /** How an entry's strength follows from the number of sources that list it. */
  public enum Weights {
    /** CLex: always 3. */
    EQUAL,
    /** WCLex: that number. */
    COUNTS,
    /** WCLex, mapped linearly onto 2 to 5, the range that both methods' rules are made for. */
    SCALED
  }

  private record Tally(int sources, int balance) {
    Tally plus(Tally other) {
      return new Tally(sources + other.sources, balance + other.balance);
    }
  }

  private Vote() {}

  /**
   * The entries that {@code minimum} sources or more list, with the majority's sign.
   *
   * @param anyScript whether to keep entries that have letters other than Cyrillic
   */
  public static SortedMap<String, Double> merge(
      List<Table> sources, int minimum, Weights weights, boolean anyScript) {
    Map<String, Tally> tallies = new HashMap<>();
    for (Table source : sources) {
      signs(source, anyScript)
          .forEach((term, sign) -> tallies.merge(term, new Tally(1, sign), Tally::plus));
    }
    SortedMap<String, Double> merged = new TreeMap<>();
    tallies.forEach(
        (term, tally) -> {
          if (tally.sources() >= minimum && tally.balance() != 0) {
            double share = (tally.sources() - minimum) / Math.max(1.0, sources.size() - minimum);
            double strength =
                switch (weights) {
                  case EQUAL -> UNWEIGHTED;
                  case COUNTS -> tally.sources();
                  case SCALED -> Arithmetic.round(WEAKEST + share * (STRONGEST - WEAKEST));
                };
            merged.put(term, Math.copySign(strength, tally.balance()));
          }
        });
    return merged;
  }

  /** A source without its neutral entries, its repeats, and those that it gives both signs. */
  private static Map<String, Integer> signs(Table source, boolean anyScript) {
    Map<String, Integer> signs = new HashMap<>();
    for (Table.Row row : source.rows()) {
      double score =
          row.number(1)
              .orElseThrow(() -> row.invalid("expected a score such as -3, not " + row.column(1)));
      String term =
          StringUtils.normalizeSpace(row.column(0)).toLowerCase(Locale.ROOT).replace('ё', 'е');
      if (score != 0 && isWords(term) && (anyScript || isCyrillic(term))) {
        signs.merge(term, score > 0 ? 1 : -1, (a, b) -> a.equals(b) ? a : Integer.valueOf(0));
      }
    }
    signs.values().removeIf(sign -> sign == 0);
    return signs;
  }

  private static boolean isWords(String term) {
    return WORDS.matcher(term).matches()
        && StringUtils.countMatches(term, ' ') < Phrases.MOST_SLOTS;
  }

  private static boolean isCyrillic(String term) {
    return term.chars().allMatch(c -> !Character.isLetter(c) || Letters.isCyrillic((char) c));
  }
}
