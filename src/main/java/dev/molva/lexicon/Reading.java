package dev.molva.lexicon;

import dev.molva.lexicon.Modifier.Role;
import dev.molva.lexicon.Phrases.Match;
import dev.molva.morph.Word;
import dev.molva.text.Token;
import dev.molva.text.Token.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text's terms and modifiers: what both methods work from. Indexes count words. */
final class Reading {
  private static final String QUOTES = "\"«»“”„";

  /** A weaker term, such as "чистая" before "прибыль", may be lost in another's gap. */
  private static final double WEAKEST_KEPT = 2;

  private final String text;
  private final List<Word> words;
  private final String[][] spellings;
  private final Phrases<Entry> entries;
  private final List<@Nullable Match<Modifier>> modifiers;
  private final List<Found> terms = new ArrayList<>();
  private int charsCounted;
  private int codePointsCounted;

  /** A term, with its listed value. */
  record Found(Match<Entry> match, double value, WordClass wordClass) {
    int from() {
      return match.from();
    }

    int to() {
      return match.to();
    }
  }

  Reading(
      String text,
      List<Word> words,
      String[][] spellings,
      Phrases<Entry> entries,
      Phrases<Modifier> modifierEntries) {
    this.text = text;
    this.words = words;
    this.spellings = spellings;
    this.entries = entries;
    modifiers = new ArrayList<>(Collections.nCopies(words.size(), null));
    for (Match<Modifier> match : modifierEntries.find(words, spellings)) {
      for (int i = match.from(); i < match.to(); i++) {
        modifiers.set(i, match);
      }
    }
    int done = 0;
    for (Match<Entry> match :
        entries.find(
            words, spellings, (all, word) -> Entry.choose(all, word) != null, this::isPlain)) {
      addAdverbs(done, match.from());
      add(match);
      done = match.to();
    }
    addAdverbs(done, words.size());
  }

  static boolean isQuote(Token token) {
    return token.kind() == Kind.PUNCTUATION && QUOTES.contains(token.norm());
  }

  List<Found> terms() {
    return terms;
  }

  String text() {
    return text;
  }

  List<Word> words() {
    return words;
  }

  int size() {
    return words.size();
  }

  Word word(int at) {
    return words.get(at);
  }

  Token token(int at) {
    return words.get(at).token();
  }

  /** Null outside the text, or if the word is not part of a modifier with that role. */
  @Nullable Modifier modifier(int at, Role role) {
    Match<Modifier> match = at < 0 || at >= words.size() ? null : modifiers.get(at);
    for (int i = 0; match != null && i < match.values().size(); i++) {
      if (match.values().get(i).role() == role) {
        return match.values().get(i);
      }
    }
    return null;
  }

  boolean is(int at, Role role) {
    return modifier(at, role) != null;
  }

  /** The first word of the modifier that covers a word. */
  int modifierStart(int at) {
    Match<Modifier> match = modifiers.get(at);
    return match == null ? at : match.from();
  }

  /** The modifier that covers a word, as it is listed. */
  String modifierName(int at) {
    Match<Modifier> match = modifiers.get(at);
    return match == null ? token(at).norm() : match.phrase();
  }

  /** Whether a negator is one of the term's own words. A second one then changes nothing. */
  boolean holdsNegator(Found term) {
    for (int i = term.from(); i < term.to(); i++) {
      if (!term.match().isGap(i) && is(i, Role.NEGATOR)) {
        return true;
      }
    }
    return false;
  }

  /** The index of a word with a role in the term's gaps, or -1. */
  int inGaps(Found term, Role role) {
    for (int i = term.from(); term.match().gaps() != 0 && i < term.to(); i++) {
      if (term.match().isGap(i) && is(i, role)) {
        return i;
      }
    }
    return -1;
  }

  boolean isInCapitals(int at) {
    Token token = token(at);
    boolean letters = false;
    for (int i = token.start(); i < token.end(); i++) {
      if (Character.isLowerCase(text.charAt(i))) {
        return false;
      }
      letters |= i > token.start() && Character.isUpperCase(text.charAt(i));
    }
    return letters && token.kind() == Kind.WORD;
  }

  /** A capital after a word that has none marks a name: "билет на Победу". */
  boolean isName(Found term) {
    int at = term.from();
    return term.to() == at + 1
        && at > 0
        && isCapitalised(at)
        && !isInCapitals(at)
        && token(at - 1).kind() == Kind.WORD
        && Character.isLowerCase(text.charAt(token(at - 1).start()));
  }

  /** Cheapest when the calls come in text order. */
  Term term(String lemma, int from, int to, double value) {
    int start = codePoints(token(from).start());
    return new Term(lemma, start, codePoints(token(to - 1).end()), Arithmetic.round(value));
  }

  private boolean isCapitalised(int at) {
    return Character.isUpperCase(text.charAt(token(at).start()));
  }

  private int codePoints(int index) {
    if (index < charsCounted) {
      charsCounted = 0;
      codePointsCounted = 0;
    }
    codePointsCounted += text.codePointCount(charsCounted, index);
    charsCounted = index;
    return codePointsCounted;
  }

  /** Whether a gap may hold a word: one that neither opens a clause nor has a say of its own. */
  private boolean isPlain(int at) {
    for (String spelling : spellings[at]) {
      Entry entry = Entry.choose(entries.get(spelling), words.get(at));
      if (entry != null && Math.abs(entry.value()) >= WEAKEST_KEPT) {
        return false;
      }
    }
    return !is(at, Role.CONJUNCTION);
  }

  private void add(Match<Entry> match) {
    Word head = words.get(match.to() - 1);
    Entry entry = Entry.choose(match.values(), head);
    entry = entry == null ? match.values().get(0) : entry;
    if (entry.value() != 0) {
      terms.add(new Found(match, entry.value(), entry.classOf(head)));
    }
  }

  private void addAdverbs(int from, int to) {
    for (int at = from; at < to; at++) {
      if (spellings[at].length > 0 && spellings[at][0].endsWith("ly")) {
        addAdverb(at);
      }
    }
  }

  private void addAdverb(int at) {
    for (String adjective : English.adjectivesOf(spellings[at][0])) {
      List<Entry> listed = entries.get(adjective);
      if (!listed.isEmpty()) {
        Entry entry = listed.get(0);
        if (entry.value() != 0 && entry.classes().contains(WordClass.ADJ)) {
          Match<Entry> match = new Match<>(at, at + 1, 0, adjective, listed);
          terms.add(new Found(match, entry.value(), WordClass.ADV));
        }
        return;
      }
    }
  }
}
