package dev.molva.text;

/**
 * A piece of a text.
 *
 * @param norm the spelling to look up: folded for words, hashtags and handles (without their sign),
 *     canonical for emoticons and emoji, decoded for HTML entities
 * @param start index of the first UTF-16 unit in the original text
 * @param end index just past the last one
 */
public record Token(Kind kind, String norm, int start, int end) {

  /** Runs of digits count as words. */
  public enum Kind {
    WORD,
    HASHTAG,
    HANDLE,
    LINK,
    EMOJI,
    EMOTICON,
    PUNCTUATION,
    LINE_BREAK
  }

  public boolean isWordOrHashtag() {
    return kind == Kind.WORD || kind == Kind.HASHTAG;
  }

  public boolean isSmiley() {
    return kind == Kind.EMOJI || kind == Kind.EMOTICON;
  }

  public boolean endsSentence() {
    return kind == Kind.LINE_BREAK || (kind == Kind.PUNCTUATION && ".!?;…".contains(norm));
  }
}
