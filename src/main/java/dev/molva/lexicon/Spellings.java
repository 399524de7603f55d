package dev.molva.lexicon;

import dev.molva.morph.Word;
import dev.molva.text.Letters;
import java.util.Arrays;
import java.util.List;

/** What each word of a text may be listed under, the best first. */
final class Spellings {
  private static final String[] NONE = {};

  private Spellings() {}

  /** The word's form, its lemmas if asked for, and a stretched form cut back. */
  static String[][] of(List<Word> words, boolean lemmas) {
    String[][] spellings = new String[words.size()][];
    for (int i = 0; i < spellings.length; i++) {
      Word word = words.get(i);
      spellings[i] = word.isLexical() ? of(word, lemmas) : NONE;
    }
    return spellings;
  }

  /** Whether it has one letter three times running. */
  static boolean isStretched(String form) {
    for (int i = 2; i < form.length(); i++) {
      char c = form.charAt(i);
      if (c == form.charAt(i - 1) && c == form.charAt(i - 2) && Character.isLetter(c)) {
        return true;
      }
    }
    return false;
  }

  private static String[] of(Word word, boolean lemmas) {
    String form = word.token().norm();
    String[] spellings = {form};
    for (int i = 0; lemmas && i < word.lemmas().size(); i++) {
      spellings = with(spellings, word.lemmas().get(i));
    }
    return isStretched(form)
        ? with(with(spellings, Letters.squeeze(form, 2)), Letters.squeeze(form, 1))
        : spellings;
  }

  private static String[] with(String[] spellings, String another) {
    if (another.equals(spellings[0])) {
      return spellings;
    }
    String[] more = Arrays.copyOf(spellings, spellings.length + 1);
    more[spellings.length] = another;
    return more;
  }
}
