package dev.molva.morph;

import dev.molva.text.Token;

/**
 * What a token's folded spelling leaves out: its kind, its capitals and the dots on ё. The weights
 * are trained for this order.
 */
enum Shape {
  LOWER,
  LOWER_WITH_YO,
  CAPITALISED,
  CAPITALISED_WITH_YO,
  CAPITALS,
  HASHTAG,
  HANDLE,
  LINK,
  SMILEY,
  PUNCTUATION,
  /** Too long to be a word. */
  NOISE;

  private static final int LONGEST_WORD = 64;

  static Shape of(String text, Token token) {
    return switch (token.kind()) {
      case WORD -> token.norm().length() > LONGEST_WORD ? NOISE : ofWord(text, token);
      case HASHTAG -> token.norm().length() > LONGEST_WORD ? NOISE : HASHTAG;
      case HANDLE -> HANDLE;
      case LINK -> LINK;
      case EMOJI, EMOTICON -> SMILEY;
      case PUNCTUATION, LINE_BREAK -> PUNCTUATION;
    };
  }

  private static Shape ofWord(String text, Token token) {
    int last = token.end() - 1;
    boolean yo = text.charAt(last) == 'ё' || (last > token.start() && text.charAt(last - 1) == 'ё');
    if (!Character.isUpperCase(text.charAt(token.start()))) {
      return yo ? LOWER_WITH_YO : LOWER;
    }
    if (last > token.start() && Character.isUpperCase(text.charAt(last))) {
      return CAPITALS;
    }
    return yo ? CAPITALISED_WITH_YO : CAPITALISED;
  }

  /** What a token of this shape is looked up by. */
  String spelling(Token token) {
    return isAnonymous() ? "" : token.norm();
  }

  boolean isWord() {
    return compareTo(HASHTAG) <= 0;
  }

  boolean mayBeName() {
    return isWord() && this != LOWER && this != LOWER_WITH_YO;
  }

  /** Whether tokens of this shape are all tagged alike, whatever their spelling. */
  boolean isAnonymous() {
    return this == HANDLE || this == LINK || this == NOISE;
  }
}
