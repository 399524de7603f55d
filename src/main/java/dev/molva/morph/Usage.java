package dev.molva.morph;

import java.nio.charset.Charset;

/** What a spelling dictionary tells of a word: its frequency, and if it is a name. */
final class Usage {
  static final int UNKNOWN = 0;

  private final Automaton spellings;

  Usage(String resource, Charset charset) {
    spellings = new Automaton(resource, charset);
  }

  /** Twice the frequency class (1 for the rarest), plus one if it is listed with a capital too. */
  int of(String lemma, boolean noun) {
    int node = spellings.find(lemma);
    int frequency = node == Automaton.ABSENT ? 0 : spellings.first(node) - 'A' + 1;
    return 2 * frequency + (noun && isListed(capitalised(lemma)) ? 1 : 0);
  }

  boolean isListed(String word) {
    return spellings.find(word) != Automaton.ABSENT;
  }

  static int frequency(int usage) {
    return usage / 2;
  }

  static boolean isName(int usage) {
    return usage % 2 == 1;
  }

  private static String capitalised(String word) {
    char[] letters = word.toCharArray();
    letters[0] = Character.toUpperCase(letters[0]);
    return new String(letters);
  }
}
