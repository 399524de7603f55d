package dev.molva.lexicon;

import dev.molva.morph.Word;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * SO-CAL's four dictionaries, each with rules of its own, and the rest. Files name them in lower
 * case.
 */
enum WordClass {
  ADJ,
  NOUN,
  VERB,
  ADV,
  OTHER;

  /** A participle is an adjective. */
  static WordClass of(Word word) {
    return switch (word.pos()) {
      case ADJ -> ADJ;
      case NOUN -> NOUN;
      case VERB -> word.features().contains("VerbForm=Part") ? ADJ : VERB;
      case ADV -> ADV;
      default -> OTHER;
    };
  }

  /** Those listed in a row's third column. */
  static Set<WordClass> listed(Table.Row row) {
    Set<WordClass> classes = EnumSet.noneOf(WordClass.class);
    for (String name : StringUtils.split(row.column(2), ", ")) {
      WordClass named = EnumUtils.getEnum(WordClass.class, name.toUpperCase(Locale.ROOT));
      if (named == null || named == OTHER) {
        throw row.invalid("a part of speech is noun, verb, adj or adv, not " + name);
      }
      classes.add(named);
    }
    return classes;
  }
}
