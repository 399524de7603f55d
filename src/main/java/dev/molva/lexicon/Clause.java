package dev.molva.lexicon;

import dev.molva.lexicon.Modifier.Role;
import dev.molva.morph.Pos;
import dev.molva.text.Token;

/** The words between two of SO-CAL's boundaries: punctuation, smileys and conjunctions. */
final class Clause {
  private static final class Sentence {
    String mark = "";
    int quotes;
    boolean factual;
  }

  private final Sentence sentence;
  private final int quotesBefore;
  private final int opener;
  private int last;
  private int firstIrrealis = Integer.MAX_VALUE;
  private int firstVerb = Integer.MAX_VALUE;

  private Clause(Sentence sentence, int opener) {
    this.sentence = sentence;
    this.opener = opener;
    quotesBefore = sentence.quotes;
  }

  /** The clause of each word. A boundary belongs to the clause that it opens. */
  static Clause[] ofEachWord(Reading reading) {
    Clause[] clauses = new Clause[reading.size()];
    Sentence sentence = new Sentence();
    Clause clause = new Clause(sentence, -1);
    for (int at = 0; at < clauses.length; at++) {
      Token token = reading.token(at);
      if (token.endsSentence() || token.norm().equals(":")) {
        sentence.mark = token.norm();
        sentence = new Sentence();
      }
      sentence.quotes += Reading.isQuote(token) ? 1 : 0;
      if (isBoundary(reading, at)) {
        clause = new Clause(sentence, at);
      }
      clause.add(reading, at);
      clauses[at] = clause;
    }
    return clauses;
  }

  static boolean isBoundary(Reading reading, int at) {
    return switch (reading.token(at).kind()) {
      case PUNCTUATION, LINE_BREAK, EMOJI, EMOTICON -> true;
      default -> reading.is(at, Role.CONJUNCTION);
    };
  }

  /** The boundary's index, or -1 at the start of the text. */
  int opener() {
    return opener;
  }

  int last() {
    return last;
  }

  /** The index of its first word of wishing or supposing, or one past any word's. */
  int firstIrrealis() {
    return firstIrrealis;
  }

  boolean hasVerbBefore(int at) {
    return firstVerb < at;
  }

  boolean isExclaimed() {
    return sentence.mark.equals("!");
  }

  boolean isInDoubt() {
    return sentence.mark.equals("?") && !sentence.factual;
  }

  /** Whether its sentence has an odd number of quotation marks on each side of it. */
  boolean isQuoted() {
    return quotesBefore % 2 == 1 && sentence.quotes % 2 == 0;
  }

  private void add(Reading reading, int at) {
    last = at;
    sentence.factual |= reading.is(at, Role.FACTUAL);
    if (at < firstIrrealis && reading.is(at, Role.IRREALIS)) {
      firstIrrealis = at;
    }
    Pos pos = reading.word(at).pos();
    if (at < firstVerb && (pos == Pos.VERB || pos == Pos.AUX)) {
      firstVerb = at;
    }
  }
}
