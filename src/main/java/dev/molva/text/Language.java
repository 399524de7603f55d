package dev.molva.text;

import java.util.List;

/** A text's language, judged by script: Cyrillic counts as Russian and Latin as English. */
public enum Language {
  RUSSIAN("ru"),
  ENGLISH("en"),
  UNDETERMINED("und");

  private final String code;

  Language(String code) {
    this.code = code;
  }

  public String code() {
    return code;
  }

  /** Links, handles and hashtags do not vote. */
  public static Language of(List<Token> tokens) {
    int cyrillic = 0;
    int latin = 0;
    int other = 0;
    for (Token token : tokens) {
      if (token.kind() == Token.Kind.WORD) {
        char first = token.norm().charAt(0);
        if (Letters.isCyrillic(first)) {
          cyrillic++;
        } else if (first >= 'a' && first <= 'z') {
          latin++;
        } else if (!Character.isDigit(first)) {
          other++;
        }
      }
    }
    if (cyrillic + latin <= other) {
      return UNDETERMINED;
    }
    // Russian posts are full of Latin product names; English ones seldom hold Cyrillic.
    return cyrillic * 3 >= latin ? RUSSIAN : ENGLISH;
  }
}
