package dev.molva.morph;

import dev.molva.text.Letters;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a corpus says of one token.
 *
 * @param loose from OpenCorpora, which draws the lines between word classes otherwise than UD does
 */
record Truth(String lemma, Tag tag, boolean loose) {
  private static final Set<Pos> SMALL_WORDS =
      EnumSet.of(Pos.ADP, Pos.ADV, Pos.CCONJ, Pos.DET, Pos.INTJ, Pos.PART, Pos.PRON, Pos.SCONJ);

  /** Adjectives or pronouns in older releases of UD's Russian treebanks. */
  private static final Set<String> DETERMINERS =
      Set.of("который", "сам", "самый", "другой", "иной", "многий", "каждый", "остальной");

  private static final Set<String> OWN_LEMMAS = Set.of("во", "со", "ко", "об");
  private static final String KEPT_FEATURES =
      "(Animacy|Aspect|Case|Degree|Gender|Mood|Number|Person|Polarity|Tense|Variant|VerbForm)=.*";

  /** Null where the corpus gives nothing to learn from. */
  static @Nullable Truth of(Conllu.Row row, boolean loose) {
    if (row.lemma().equals("_") || (loose && row.pos().equals("X"))) {
      return null;
    }
    String form = Letters.fold(row.form());
    String lemma = OWN_LEMMAS.contains(form) ? form : Letters.fold(row.lemma());
    Pos pos = row.pos().equals("CONJ") ? Pos.CCONJ : Pos.valueOf(row.pos());
    String features =
        Arrays.stream(row.features().split("\\|"))
            .filter(feature -> feature.matches(KEPT_FEATURES))
            .collect(Collectors.joining("|"));
    return new Truth(
        row.whole() ? lemma.replaceAll("^#|\\.$", "") : "",
        Tag.of(DETERMINERS.contains(lemma) ? Pos.DET : pos, features),
        loose);
  }

  /** Higher for a reading that is nearer the truth. All of the nearest count as right. */
  int nearness(Reading reading) {
    Tag other = reading.tag();
    boolean participle = loose && tag.pos == Pos.ADJ && other.features.contains("VerbForm=Part");
    boolean rightLemma = participle || lemma.equals(reading.lemma());
    boolean rightPos = participle || tag.pos == other.pos || (loose && isNear(other));
    if (!rightLemma && !rightPos) {
      return 0;
    }
    return (rightLemma ? 10 : 0) + (rightPos ? 20 : 0) - tag.clashes(other);
  }

  private boolean isNear(Tag other) {
    boolean predicative = other.pos == Pos.VERB && other.features.isEmpty();
    return (SMALL_WORDS.contains(tag.pos) && (predicative || SMALL_WORDS.contains(other.pos)))
        || other.pos == Pos.AUX;
  }
}
