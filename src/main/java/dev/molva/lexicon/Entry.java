package dev.molva.lexicon;

import dev.molva.morph.Pos;
import dev.molva.morph.Word;
import dev.molva.text.Letters;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A sentiment term's listed value.
 *
 * @param value 0 for words that are listed only to keep another entry from matching
 * @param classes empty for any
 */
record Entry(double value, Set<WordClass> classes) {
  /** Below this confidence a tag only chooses among entries, and rules none out. */
  private static final double SURE = 0.9;

  /** The first of the entries under one spelling that applies to a word. */
  static @Nullable Entry choose(List<Entry> entries, Word word) {
    WordClass own = WordClass.of(word);
    for (Entry entry : entries) {
      if (entry.classes.isEmpty()
          || entry.classes.contains(own)
          || (word.pos() == Pos.VERB && entry.classes.contains(WordClass.VERB))) {
        return entry;
      }
    }
    // English is tagged without context, so its tags are never sure.
    boolean sure =
        own != WordClass.OTHER
            && word.confidence() >= SURE
            && Letters.hasCyrillic(word.token().norm());
    return sure || entries.isEmpty() ? null : entries.get(0);
  }

  /** The class whose rules apply where this entry matches a word. */
  WordClass classOf(Word word) {
    WordClass own = WordClass.of(word);
    boolean agrees = classes.isEmpty() || classes.contains(own) || own == WordClass.ADJ;
    return agrees ? own : classes.iterator().next();
  }
}
