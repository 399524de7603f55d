package dev.molva.morph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Learns {@link Endings} by counting over the whole Russian dictionary. */
final class EndingCounts {
  private static final int FEWEST_WORDS = 10;
  private static final int FEWEST_USES = 12;
  private static final int NAME_GUESSES = 2;
  private static final double LEAST_SHARE = 0.01;

  /** How many words' worth of say a shorter ending has in the shares of a longer one. */
  private static final double SMOOTHING = 6;

  /** Names are half of the dictionary's forms, so only one in so many is counted. */
  private static final int NAME_SAMPLE = 8;

  private final Map<Inflection, Integer> ids = new LinkedHashMap<>();
  private final List<Inflection> inflections = new ArrayList<>();
  private final Map<Integer, Map<Integer, Integer>> counts = new HashMap<>();
  private final Map<Integer, Integer> uses = new HashMap<>();

  private EndingCounts() {}

  static Endings learn() {
    EndingCounts counts = new EndingCounts();
    Automaton dictionary = RussianWords.dictionary();
    Map<Integer, int[]> paradigms = new HashMap<>();
    dictionary.forEach(
        (word, node) ->
            counts.count(
                word, paradigms.computeIfAbsent(node, n -> counts.ids(dictionary.inflections(n)))));
    return counts.table();
  }

  /** Drops the distinctions that an ending cannot show, so that like words count together. */
  private int[] ids(List<Inflection> paradigm) {
    List<Integer> found = new ArrayList<>();
    for (Inflection inflection : paradigm) {
      Map<String, List<String>> byGroup = new TreeMap<>();
      for (String tag : inflection.tags()) {
        if (tag.matches("(NN|ADJ|VB|PT|PT_Short|DPT):.*|ADV") && !tag.contains("MPR")) {
          byGroup
              .computeIfAbsent(RussianTag.of(tag).group(), unused -> new ArrayList<>())
              .add(tag.replaceAll(":(TRANS|INTR|IMPFV|2?PFV|Talk|bezl)", ""));
        }
      }
      for (List<String> tags : byGroup.values()) {
        List<String> distinct = tags.stream().distinct().sorted().toList();
        Inflection plain = new Inflection(inflection.cut(), inflection.append(), distinct);
        if (ids.putIfAbsent(plain, ids.size()) == null) {
          inflections.add(plain);
        }
        found.add(ids.get(plain));
      }
    }
    return found.stream().mapToInt(Integer::intValue).toArray();
  }

  private void count(String word, int[] paradigm) {
    for (int id : paradigm) {
      if (word.indexOf('ё') >= 0 || (isName(id) && word.hashCode() % NAME_SAMPLE != 0)) {
        continue;
      }
      uses.merge(id, 1, Integer::sum);
      int longest = Math.min(Endings.LONGEST, word.length() - 1);
      // An ending must show a letter of the stem too, or "-ых" would be a guess for any "-х".
      for (int length = inflections.get(id).cut() + 1; length <= longest; length++) {
        counts
            .computeIfAbsent(Endings.key(word, length), unused -> new HashMap<>(2))
            .merge(id, 1, Integer::sum);
      }
    }
  }

  private Endings table() {
    Map<Integer, Map<Integer, Double>> shares = new HashMap<>();
    Map<Integer, short[]> guesses = new HashMap<>();
    Map<Integer, short[]> rows = new TreeMap<>();
    Map<Integer, Integer> kept = new LinkedHashMap<>();
    // In ascending order an ending comes after all the shorter ones.
    for (var ending : new TreeMap<>(counts).entrySet()) {
      int total = ending.getValue().values().stream().mapToInt(Integer::intValue).sum();
      if (total < FEWEST_WORDS) {
        continue;
      }
      int shorter = shorter(ending.getKey());
      Map<Integer, Double> share = new TreeMap<>();
      shares
          .getOrDefault(shorter, Map.of())
          .forEach((id, value) -> share.put(id, value * SMOOTHING / (total + SMOOTHING)));
      ending.getValue().forEach((id, n) -> share.merge(id, n / (total + SMOOTHING), Double::sum));
      share.values().removeIf(value -> value < LEAST_SHARE);
      share.keySet().removeIf(id -> uses.getOrDefault(id, 0) < FEWEST_USES);
      shares.put(ending.getKey(), share);
      short[] row = row(share, kept);
      guesses.put(ending.getKey(), row);
      if (!Arrays.equals(row, guesses.get(shorter))) {
        rows.put(ending.getKey(), row);
      }
    }
    short[] slots = new short[rows.size() * Endings.GUESSES];
    int at = 0;
    for (short[] row : rows.values()) {
      System.arraycopy(row, 0, slots, at++ * Endings.GUESSES, Endings.GUESSES);
    }
    return new Endings(
        kept.keySet().stream().map(inflections::get).toList(),
        rows.keySet().stream().mapToInt(Integer::intValue).toArray(),
        slots);
  }

  private short[] row(Map<Integer, Double> shares, Map<Integer, Integer> kept) {
    List<Map.Entry<Integer, Double>> likeliest = new ArrayList<>(shares.entrySet());
    likeliest.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    short[] row = new short[Endings.GUESSES];
    Arrays.fill(row, (short) -1);
    int names = 0;
    int others = 0;
    for (Map.Entry<Integer, Double> guess : likeliest) {
      boolean name = isName(guess.getKey());
      if (name ? names < NAME_GUESSES : others < Endings.GUESSES - NAME_GUESSES) {
        int halvings = (int) (-Math.log(guess.getValue()) / Math.log(2));
        int index = kept.computeIfAbsent(guess.getKey(), unused -> kept.size());
        row[name ? others + names++ : names + others++] =
            (short) (index * Endings.RARITIES + Math.min(Endings.RARITIES - 1, halvings));
      }
    }
    return row;
  }

  private boolean isName(int id) {
    return RussianTag.of(inflections.get(id).tags().get(0)).isName();
  }

  /** The key of the same ending without its first letter. */
  private static int shorter(int key) {
    int place = 1;
    while (key / place >= Endings.BASE) {
      place *= Endings.BASE;
    }
    return key % place;
  }
}
