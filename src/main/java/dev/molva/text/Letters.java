package dev.molva.text;

/** The spellings that Molva treats as one: letter case, ё and е, and Latin look-alikes. */
public final class Letters {
  private static final String LATIN = "abcehkmoptxyë";
  private static final String CYRILLIC = "авсенкмортхуе";

  private static final char BREVE = '\u0306';

  /** {@link #lower} and {@link #skeleton(char)} of the Latin and Cyrillic letters. */
  private static final char[] LOWER = new char[0x500];

  private static final char[] SKELETON = new char[LOWER.length];

  static {
    for (char c = 0; c < LOWER.length; c++) {
      LOWER[c] = workOutLower(c);
      SKELETON[c] = workOutSkeleton(c);
    }
  }

  private Letters() {}

  /** A letter of the Russian alphabet other than ё: a quick test for the commonest case. */
  public static boolean isPlainRussian(int c) {
    return c >= 'А' && c <= 'я';
  }

  public static boolean isCyrillic(char c) {
    return c >= 'Ѐ' && c <= 'ӿ';
  }

  public static boolean hasCyrillic(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (isCyrillic(word.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** Lower case with е for ё, and the Cyrillic letter for a Latin one that looks like it. */
  public static char skeleton(char c) {
    return c < SKELETON.length ? SKELETON[c] : workOutSkeleton(c);
  }

  /** The {@link #skeleton(char)} of the letter at an index, which may be a й in two parts. */
  public static char skeleton(String text, int at) {
    char letter = skeleton(text.charAt(at));
    return letter == 'и' && at + 1 < text.length() && text.charAt(at + 1) == BREVE ? 'й' : letter;
  }

  /** A combining mark, such as a stress or the top of a decomposed й or ё. */
  public static boolean isAccent(int c) {
    return c >= 0x300 && c <= 0x36F;
  }

  /**
   * The dictionary spelling of a word. Look-alikes are replaced only in a hyphen-separated part
   * that can be all Cyrillic, so English words, "iPhoneов" and half of "sms-банк" keep their Latin.
   */
  public static String fold(String word) {
    return fold(word, 0, word.length());
  }

  /** {@link #fold(String)} of a part of a text. */
  static String fold(String text, int from, int to) {
    char[] folded = new char[to - from];
    int length = 0;
    for (int start = from, end = from; start < to; start = end) {
      boolean cyrillic = false;
      boolean onlyLatin = false;
      for (char c = 0; c != '-' && end < to; end++) {
        c = text.charAt(end);
        cyrillic |= isCyrillic(c);
        onlyLatin = onlyLatin || (!isCyrillic(skeleton(c)) && Character.isLetter(c));
      }
      for (int i = start; i < end; i++) {
        char c = text.charAt(i);
        if (!cyrillic || onlyLatin) {
          folded[length++] = lower(c);
        } else if (!isAccent(c)) {
          folded[length++] = skeleton(text, i);
        }
      }
    }
    return new String(folded, 0, length);
  }

  /** Whether it has one letter three times in a row, as no real word does. */
  public static boolean isStretched(String word) {
    for (int i = 2; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == word.charAt(i - 1) && c == word.charAt(i - 2) && Character.isLetter(c)) {
        return true;
      }
    }
    return false;
  }

  /** Cuts every run of one character down to {@code longest}: "ооочень" to "оочень" at 2. */
  public static String squeeze(String word, int longest) {
    StringBuilder squeezed = new StringBuilder(word.length());
    int run = 0;
    int previous = -1;
    for (int i = 0; i < word.length(); i += Character.charCount(previous)) {
      int c = word.codePointAt(i);
      run = c == previous && !Character.isDigit(c) ? run + 1 : 1;
      if (run <= longest) {
        squeezed.appendCodePoint(c);
      }
      previous = c;
    }
    return squeezed.toString();
  }

  private static char workOutSkeleton(char c) {
    char lower = workOutLower(c);
    int lookAlike = LATIN.indexOf(lower);
    return lookAlike < 0 ? lower : CYRILLIC.charAt(lookAlike);
  }

  private static char lower(char c) {
    return c < LOWER.length ? LOWER[c] : workOutLower(c);
  }

  private static char workOutLower(char c) {
    char lower = Character.toLowerCase(c);
    return lower == 'ё' ? 'е' : lower == '’' ? '\'' : lower;
  }
}
