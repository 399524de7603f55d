package dev.molva.lexicon;

import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.EnumUtils;

/**
 * What a word does to the terms near it. A word may have several roles.
 *
 * @param value an intensifier's or a conjunction's
 * @param classes those of the terms that a skip word may stand before; empty for all
 */
record Modifier(Role role, double value, Set<WordClass> classes) {
  /** Files name these in lower case. */
  enum Role {
    /** Multiplies a term by one plus its value. */
    INTENSIFIER,
    NEGATOR,
    /** Negates the noun before it: "сбоев нет". */
    ABSENCE,
    /** May stand between a negator and its term. */
    SKIP,
    /** Marks the rest of its clause as wished for or supposed. */
    IRREALIS,
    /** Marks the term before it so: "порадовало бы". */
    SUBJUNCTIVE,
    /** Makes the next term a fact, even in a question or a wish: "the terrible service". */
    DEFINITE,
    /** Makes its question one about a fact: "почему не работает?" */
    FACTUAL,
    /** Opens a clause, and multiplies its terms by its value. */
    CONJUNCTION
  }

  /** From a row of phrase, role and, where the role has them, value or parts of speech. */
  static Modifier of(Table.Row row) {
    Role role = EnumUtils.getEnum(Role.class, row.column(1).toUpperCase(Locale.ROOT));
    if (role == null) {
      throw row.invalid(
          "expected a score such as -3, or a role such as negator, not " + row.column(1));
    }
    if (role != Role.INTENSIFIER && role != Role.CONJUNCTION) {
      return new Modifier(role, 0, WordClass.listed(row));
    }
    return new Modifier(role, Lexicon.value(row, 2), Set.of());
  }
}
