package dev.molva.lexicon;

import dev.molva.lexicon.Lexicon.Meaning;
import dev.molva.lexicon.Lexicon.Role;
import dev.molva.morph.Pos;
import dev.molva.morph.Word;
import dev.molva.text.Token;
import dev.molva.text.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The Semantic Orientation CALculator of Taboada et al. (2011), in one pass from left to right.
 * {@code docs/enrichment.md} lists the rules.
 */
public final class SoCal {
  private static final double NEGATION_SHIFT = 4;
  private static final double NEGATIVE_WEIGHT = 1.5;
  private static final double EMPHASIS = 2;
  private static final String QUOTES = "\"«»“”„";

  /**
   * A lexicon entry found in the text.
   *
   * @param start counted in code points, as is {@code end}
   * @param value what it adds to the sum, after every rule
   */
  public record Term(String lemma, int start, int end, double value) {}

  /** {@code score} is the mean of the terms' values, or 0 if there are none. */
  public record Result(double score, List<Term> terms) {}

  /** A term that waits for its sentence's last mark. */
  private record Found(
      String lemma, Token first, Token last, double value, boolean negated, boolean quoted) {}

  private final String text;
  private final List<Term> terms = new ArrayList<>();
  private final Map<String, Integer> repeats = new HashMap<>();
  private final List<Found> sentence = new ArrayList<>();
  private int charsCounted;
  private int codePointsCounted;

  private boolean quoted;
  private boolean irrealis;
  private double highlight = 1;
  private double intensity;
  private boolean negated;
  private double negatorIntensity;

  private SoCal(String text) {
    this.text = text;
  }

  public static Result score(Lexicon lexicon, String text, List<Word> words) {
    SoCal soCal = new SoCal(text);
    for (int at = 0; at < words.size(); ) {
      Phrases.Entry<Meaning> entry = lexicon.longest(words, at);
      if (entry == null) {
        soCal.pass(words.get(at++));
      } else {
        soCal.apply(entry, words, at);
        at += entry.words();
      }
    }
    soCal.endSentence("");
    double mean = soCal.terms.stream().mapToDouble(Term::value).average().orElse(0);
    return new Result(round(mean), soCal.terms);
  }

  private void apply(Phrases.Entry<Meaning> entry, List<Word> words, int at) {
    double value = entry.value().value();
    Role role = entry.value().role();
    switch (role) {
      case TERM -> term(entry, words.get(at).token(), words.get(at + entry.words() - 1).token());
      case INTENSIFIER -> intensity += value;
      case NEGATOR -> {
        // Several negators on one term negate once: "никогда не подводил".
        negated = true;
        negatorIntensity += intensity;
        intensity = 0;
      }
      case IRREALIS -> irrealis = true;
      case CONJUNCTION -> startClause(value);
      case SKIP -> {}
    }
  }

  private void pass(Word word) {
    Token token = word.token();
    if (token.endsSentence()) {
      endSentence(token.norm());
    } else if (token.kind() == Kind.PUNCTUATION) {
      quoted ^= QUOTES.contains(token.norm());
      startClause(1);
    } else if (word.pos() == Pos.ADJ) {
      intensity = 0;
    } else {
      dropModifiers();
    }
  }

  private void term(Phrases.Entry<Meaning> entry, Token first, Token last) {
    if (first.isSmiley()) {
      startClause(1);
    }
    double value = entry.value().value() * (1 + intensity);
    if (negated) {
      value = value > 0 ? (value - NEGATION_SHIFT) * (1 + negatorIntensity) : 0;
    }
    value *= irrealis ? 0 : highlight * (isShouted(first) ? EMPHASIS : 1);
    sentence.add(new Found(entry.phrase(), first, last, value, negated, quoted));
    dropModifiers();
  }

  private void endSentence(String mark) {
    // A quotation that is still open here was never closed, and blocks nothing from its start on.
    int closed = sentence.size();
    while (quoted && closed > 0 && sentence.get(closed - 1).quoted()) {
      closed--;
    }
    for (int i = 0; i < sentence.size(); i++) {
      Found found = sentence.get(i);
      double value = found.value();
      if (!found.first().isSmiley()) {
        boolean blocked = mark.equals("?") || (found.quoted() && i < closed);
        value *= blocked ? 0 : mark.equals("!") ? EMPHASIS : 1;
      }
      int repeat = repeats.merge(found.lemma(), 1, Integer::sum);
      value /= found.negated() ? 1 : repeat;
      value *= value < 0 ? NEGATIVE_WEIGHT : 1;
      int start = codePoints(found.first().start());
      terms.add(new Term(found.lemma(), start, codePoints(found.last().end()), round(value)));
    }
    sentence.clear();
    quoted = false;
    startClause(1);
  }

  private void startClause(double factor) {
    highlight = factor;
    irrealis = false;
    dropModifiers();
  }

  private void dropModifiers() {
    intensity = 0;
    negated = false;
    negatorIntensity = 0;
  }

  private boolean isShouted(Token token) {
    return token.kind() == Kind.WORD
        && token.end() - token.start() > 1
        && text.substring(token.start(), token.end()).chars().noneMatch(Character::isLowerCase);
  }

  /** Calls come in text order, so the text is counted once. */
  private int codePoints(int index) {
    codePointsCounted += text.codePointCount(charsCounted, index);
    charsCounted = index;
    return codePointsCounted;
  }

  private static double round(double value) {
    return Math.round(value * 1e4) / 1e4;
  }
}
