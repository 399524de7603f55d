package dev.molva.text;

/** The spellings that Molva treats as one: letter case, ё and е, and Latin look-alikes. */
public final class Letters {
  private static final String LATIN = "abcehkmoptxyë";
  private static final String CYRILLIC = "авсенкмортхуе";

  private static final String BREVE = "\u0306";

  private Letters() {}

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
    char lower = lower(c);
    int lookAlike = isCyrillic(lower) ? -1 : LATIN.indexOf(lower);
    return lookAlike < 0 ? lower : CYRILLIC.charAt(lookAlike);
  }

  /** The {@link #skeleton(char)} of the letter at an index, which may be a й in two parts. */
  public static char skeleton(String text, int at) {
    char letter = skeleton(text.charAt(at));
    return letter == 'и' && text.startsWith(BREVE, at + 1) ? 'й' : letter;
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
    StringBuilder folded = new StringBuilder(word.length());
    for (int start = 0; start < word.length(); ) {
      int hyphen = word.indexOf('-', start);
      String part = word.substring(start, hyphen < 0 ? word.length() : hyphen + 1);
      boolean russian = hasCyrillic(part) && part.chars().noneMatch(Letters::isOnlyLatin);
      for (int i = 0; i < part.length(); i++) {
        char c = part.charAt(i);
        if (!russian) {
          folded.append(lower(c));
        } else if (!isAccent(c)) {
          folded.append(skeleton(part, i));
        }
      }
      start += part.length();
    }
    return folded.toString();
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

  private static boolean isOnlyLatin(int c) {
    return Character.isLetter(c) && !isCyrillic(skeleton((char) c));
  }

  private static char lower(char c) {
    char lower = Character.toLowerCase(c);
    return lower == 'ё' ? 'е' : lower == '’' ? '\'' : lower;
  }
}
