package dev.molva.lexicon;

import dev.molva.lexicon.Modifier.Role;
import dev.molva.lexicon.Reading.Found;
import dev.molva.text.Letters;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The Semantic Orientation CALculator of Taboada et al. (2011). {@code docs/enrichment.md} lists
 * the rules. Terms are taken from right to left, so that each claims its intensifiers before they
 * could be scored themselves.
 */
final class SoCal {
  private static final double NEGATION_SHIFT = 4;
  private static final double NEGATIVE_WEIGHT = 1.5;
  private static final double EMPHASIS = 2;
  private static final double WEAKEST_BLOCKER = 3;
  private static final double COMPARATIVE = 0.5;
  private static final double SUPERLATIVE = 2;

  /** No negator reaches further in practice, and the limit keeps the time linear. */
  private static final int MOST_SKIPPED = 20;

  /** {@code score} is the mean of the terms' values, or 0 if there are none. */
  record Result(double score, List<Term> terms) {}

  private record Sense(String phrase, WordClass wordClass) {}

  private record Valued(Found term, Arithmetic value, boolean negated) {}

  private final Reading reading;
  private final @Nullable Explanation explanation;
  private final Clause[] clauses;

  /** Words that are taken, as part of a phrase or to modify a term. */
  private final boolean[] consumed;

  /** Left of the current term and of the modifiers that it has taken so far. */
  private int cursor;

  private SoCal(Reading reading, @Nullable Explanation explanation) {
    this.reading = reading;
    this.explanation = explanation;
    clauses = Clause.ofEachWord(reading);
    consumed = new boolean[reading.size()];
  }

  static Result score(Reading reading, @Nullable Explanation explanation) {
    return reading.terms().isEmpty()
        ? new Result(0, List.of())
        : new SoCal(reading, explanation).score();
  }

  private Result score() {
    List<Found> found = reading.terms();
    for (Found term : found) {
      for (int i = term.from(); isPhrase(term) && i < term.to(); i++) {
        consumed[i] = true;
      }
    }
    Deque<Valued> valued = new ArrayDeque<>(found.size());
    for (int i = found.size() - 1; i >= 0; i--) {
      Found term = found.get(i);
      if (isFree(term) && !reading.isName(term)) {
        valued.addFirst(value(term, i == 0 ? null : found.get(i - 1)));
      }
    }
    return sum(valued);
  }

  private Valued value(Found term, @Nullable Found previous) {
    Arithmetic value = new Arithmetic(term.value(), explanation != null);
    if (reading.token(term.from()).isSmiley()) {
      return new Valued(term, value, false);
    }
    cursor = term.from() - 1;
    if (!intensify(term, value) && previous != null && blocks(previous, term)) {
      value.times(0, previous.match().phrase());
    }
    compare(term, value);
    boolean negated = negate(term, value);
    emphasise(term, value);
    block(term, value);
    return new Valued(term, value, negated);
  }

  private boolean intensify(Found term, Arithmetic value) {
    int inside = reading.inGaps(term, Role.INTENSIFIER);
    int closing = clauses[term.to() - 1].last();
    if (term.wordClass() == WordClass.VERB && closing >= term.to() && isIntensifier(closing)) {
      inside = closing;
    }
    if (inside >= 0) {
      value.times(1 + take(inside), reading.modifierName(inside));
      return true;
    }
    double sum = 0;
    String names = "";
    for (int left = term.wordClass() == WordClass.ADJ ? MOST_SKIPPED : 1;
        left > 0 && isIntensifier(cursor);
        left--) {
      String name = reading.modifierName(cursor);
      names = names.isEmpty() ? name : name + " " + names;
      sum += take(cursor);
      cursor = reading.modifierStart(cursor) - 1;
    }
    value.times(1 + sum, names);
    return sum != 0;
  }

  /** A strong word of the other sign cancels the term after it: "too good". */
  private boolean blocks(Found previous, Found term) {
    return previous.value() * term.value() < 0
        && Math.abs(previous.value()) >= WEAKEST_BLOCKER
        && previous.wordClass() != WordClass.NOUN
        && previous.wordClass() != WordClass.OTHER
        && pastSkipWords(cursor, WordClass.ADJ) == previous.to() - 1;
  }

  /** An English comparative or superlative counts only as a statement: "it is the nicest". */
  private void compare(Found term, Arithmetic value) {
    if (term.wordClass() != WordClass.ADJ || isPhrase(term)) {
      return;
    }
    String form = reading.token(term.from()).norm();
    boolean stated = clauses[term.from()].hasVerbBefore(term.from());
    if (English.isComparative(form, term.match().phrase())) {
      value.times(stated ? COMPARATIVE : 0, "comparative");
    } else if (English.isSuperlative(form, term.match().phrase())) {
      value.times(stated && reading.is(cursor, Role.DEFINITE) ? SUPERLATIVE : 0, "superlative");
    }
  }

  private boolean negate(Found term, Arithmetic value) {
    if (reading.holdsNegator(term)) {
      return false;
    }
    int before = pastSkipWords(cursor, term.wordClass());
    int negator = reading.is(before, Role.NEGATOR) ? before : reading.inGaps(term, Role.NEGATOR);
    if (negator < 0 && term.wordClass() == WordClass.NOUN && reading.is(term.to(), Role.ABSENCE)) {
      negator = term.to();
    }
    if (negator < 0) {
      return false;
    }
    if (value.value() > 0) {
      value.plus(-NEGATION_SHIFT, reading.modifierName(negator));
    } else {
      value.times(0, reading.modifierName(negator));
    }
    if (negator == before) {
      consume(negator);
      cursor = reading.modifierStart(negator) - 1;
      int intensifier = pastSkipWords(cursor, WordClass.ADJ);
      if (isIntensifier(intensifier)) {
        value.times(1 + take(intensifier), reading.modifierName(intensifier));
        cursor = reading.modifierStart(intensifier) - 1;
      }
    }
    return true;
  }

  private void emphasise(Found term, Arithmetic value) {
    Clause clause = clauses[term.from()];
    value.times(reading.isInCapitals(term.to() - 1) ? EMPHASIS : 1, "capitals");
    value.times(clause.isExclaimed() ? EMPHASIS : 1, "exclamation");
    Modifier highlighter = reading.modifier(clause.opener(), Role.CONJUNCTION);
    if (highlighter != null) {
      value.times(highlighter.value(), reading.modifierName(clause.opener()));
    }
  }

  private void block(Found term, Arithmetic value) {
    Clause clause = clauses[term.from()];
    boolean definite = reading.is(cursor, Role.DEFINITE);
    if (clause.isQuoted()) {
      value.times(0, "quoted");
    } else if (reading.is(term.to(), Role.SUBJUNCTIVE)) {
      value.times(0, reading.modifierName(term.to()));
    } else if (!definite && clause.isInDoubt()) {
      value.times(0, "question");
    } else if (!definite && clause.firstIrrealis() <= cursor) {
      value.times(0, reading.modifierName(clause.firstIrrealis()));
    }
  }

  private Result sum(Deque<Valued> valued) {
    List<Term> terms = new ArrayList<>(valued.size());
    Map<Sense, Integer> uses = new HashMap<>();
    double sum = 0;
    for (Valued each : valued) {
      Found found = each.term();
      Arithmetic value = each.value();
      if (!isFree(found)) {
        continue;
      }
      boolean counted = value.value() != 0 || found.wordClass() == WordClass.ADJ;
      if (counted) {
        int use = uses.merge(new Sense(found.match().phrase(), found.wordClass()), 1, Integer::sum);
        value.over(each.negated() ? 1 : use, "repeated");
      }
      value.times(value.value() < 0 ? NEGATIVE_WEIGHT : 1, "negative");
      Term term = reading.term(found.match().phrase(), found.from(), found.to(), value.value());
      if (counted) {
        terms.add(term);
        sum += value.value();
      }
      if (explanation != null) {
        explanation.add(term, value + (counted ? "" : ", not counted"));
      }
    }
    return new Result(terms.isEmpty() ? 0 : Arithmetic.round(sum / terms.size()), terms);
  }

  /** The nearest word at or before {@code from} that a negator cannot reach across, or -1. */
  private int pastSkipWords(int from, WordClass termClass) {
    int at = from;
    while (at >= 0 && from - at < MOST_SKIPPED && isSkipped(at, termClass)) {
      at--;
    }
    return at;
  }

  private boolean isSkipped(int at, WordClass termClass) {
    if (reading.is(at, Role.NEGATOR) || Clause.isBoundary(reading, at)) {
      return false;
    }
    Modifier skip = reading.modifier(at, Role.SKIP);
    if (skip != null && (skip.classes().isEmpty() || skip.classes().contains(termClass))) {
      return true;
    }
    WordClass own = WordClass.of(reading.word(at));
    return switch (termClass) {
      // Only English puts a noun before a noun to describe it.
      case NOUN ->
          own == WordClass.ADJ
              || (own == WordClass.NOUN && !Letters.hasCyrillic(reading.token(at).norm()));
      case ADV -> own == WordClass.VERB;
      default -> false;
    };
  }

  private boolean isIntensifier(int at) {
    return reading.is(at, Role.INTENSIFIER) && !consumed[at];
  }

  /** Consumes the intensifier that ends at a word, and returns its value. */
  private double take(int at) {
    Modifier intensifier = reading.modifier(at, Role.INTENSIFIER);
    consume(at);
    boolean shouted = reading.modifierStart(at) == at && reading.isInCapitals(at);
    return intensifier == null ? 0 : intensifier.value() * (shouted ? EMPHASIS : 1);
  }

  private void consume(int modifierEnd) {
    for (int i = reading.modifierStart(modifierEnd); i <= modifierEnd; i++) {
      consumed[i] = true;
    }
  }

  private boolean isFree(Found term) {
    return isPhrase(term) || !consumed[term.from()];
  }

  private static boolean isPhrase(Found term) {
    return term.to() > term.from() + 1;
  }
}
