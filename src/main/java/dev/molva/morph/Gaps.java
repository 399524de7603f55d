package dev.molva.morph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the readings that corpora have and a source lacks, such as "и" as a particle. */
final class Gaps {
  /** A reading that a word has less often than this is taken for a slip of the annotator. */
  private static final int RAREST = 100;

  private final Map<String, Integer> totals = new HashMap<>();
  private final Map<String, Map<Lexeme, List<Tag>>> missing = new HashMap<>();

  private record Lexeme(String lemma, Pos pos) {}

  Gaps(Readings.Source source, List<Corpus> corpora) {
    for (Corpus corpus : corpora) {
      for (Corpus.Item item : corpus.items()) {
        Truth truth = item.truth();
        Lexeme lexeme = lexeme(item);
        if (truth == null || lexeme == null) {
          continue;
        }
        totals.merge(item.spelling(), 1, Integer::sum);
        Form form = Vocabulary.form(source, item.spelling(), item.shape(), List.of());
        if (Arrays.stream(form.readings).noneMatch(one -> one.isOf(lexeme.lemma, lexeme.pos))) {
          missing
              .computeIfAbsent(item.spelling(), unused -> new LinkedHashMap<>())
              .computeIfAbsent(lexeme, unused -> new ArrayList<>())
              .add(truth.tag());
        }
      }
    }
  }

  Map<String, List<Reading>> all() {
    Map<String, List<Reading>> all = new HashMap<>();
    missing.keySet().forEach(spelling -> all.put(spelling, readings(spelling, null)));
    return all;
  }

  /**
   * What would be learnt of an item's spelling if the corpora lacked that item. Trained on these,
   * the tagger trusts a learnt reading only as far as it holds in new text.
   */
  List<Reading> without(Corpus.Item item) {
    return readings(item.spelling(), lexeme(item));
  }

  private List<Reading> readings(String spelling, @Nullable Lexeme leftOut) {
    List<Reading> readings = new ArrayList<>();
    int total = totals.getOrDefault(spelling, 0) - (leftOut == null ? 0 : 1);
    missing
        .getOrDefault(spelling, Map.of())
        .forEach(
            (lexeme, tags) -> {
              int count = tags.size() - (lexeme.equals(leftOut) ? 1 : 0);
              if (count > 0 && count * RAREST >= total) {
                int share = count == total ? 0 : count * 3 > total ? 1 : 2;
                int origin = Features.mix(-Math.min(2, count), share);
                tags.stream()
                    .distinct()
                    .forEach(tag -> readings.add(new Reading(lexeme.lemma, tag, origin, 0)));
              }
            });
    return readings;
  }

  private static @Nullable Lexeme lexeme(Corpus.Item item) {
    Truth truth = item.truth();
    if (truth == null
        || truth.loose()
        || item.shape() == Shape.HASHTAG
        || item.shape().isAnonymous()) {
      return null;
    }
    String lemma = item.shape().isWord() ? truth.lemma() : item.spelling();
    return lemma.isEmpty() ? null : new Lexeme(lemma, truth.tag().pos);
  }
}
