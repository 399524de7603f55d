package dev.molva.scoring;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Hides card and phone numbers digit for digit, so that offsets fit the text before and after. */
final class Masking {
  private static final char MASK = '•';
  private static final int FEWEST_DIGITS = 7;
  private static final String GAP = "[\\h\\p{Pd}]{0,3}";
  private static final String PHONE_GAP = "[\\h\\p{Pd}().]{0,3}";

  /** After a slash, a long number is an id in a link. */
  private static final String CARD =
      String.join(
          "|",
          "(?<!/)[2-6]\\d{12,18}",
          "\\d{4}(?:[\\s\\h\\p{Pd}.]{1,3}\\d{4}){3}(?:\\h\\d{2,3}(?![\\d/.]))?",
          "[2-6]\\d{3}(?:" + GAP + "\\d{4}){3}",
          "3\\d{3}" + GAP + "\\d{6}" + GAP + "\\d{4,5}");

  private static final String PHONE =
      String.join(
          "|",
          "(?:\\+\\h?7|[78])" + PHONE_GAP + "[3-9](?:" + PHONE_GAP + "\\d){9}",
          "\\+[1-9](?:" + PHONE_GAP + "\\d){9,13}",
          "(?:375|380|998)" + GAP + "\\d{2}" + GAP + "\\d{3}" + GAP + "\\d{2}" + GAP + "\\d{2}",
          "[3489]\\d{2}\\)?" + GAP + "\\d{3}" + GAP + "\\d{2}" + GAP + "\\d{2}",
          "\\d{3}[-.)]\\h?\\d{3}[-.]\\d{4}",
          "\\d{3}-\\d{2}-\\d{2}");

  private static final Pattern NUMBER =
      Pattern.compile("(?=[+\\d])(?<!\\d)(?:" + CARD + "|" + PHONE + ")(?!\\d)");

  /** Elsewhere in these fields a long number is an id, which users need whole. */
  private static final Pattern PHONE_AS_AUTHOR = Pattern.compile("^\\s*(\\+|[78]\\W*9)");

  private static final Pattern LINK_TO_PHONE =
      Pattern.compile("(?i)wa\\.me/|t\\.me/\\+|tel:|phone=");

  private Masking() {}

  static Post apply(Post post) {
    return post.with(
        apply(post.text()),
        applyIf(PHONE_AS_AUTHOR, post.author()),
        applyIf(LINK_TO_PHONE, post.url()));
  }

  private static @Nullable String applyIf(Pattern sign, @Nullable String field) {
    return field != null && sign.matcher(field).find() ? apply(field) : field;
  }

  static String apply(String text) {
    int digits = 0;
    for (int i = 0; i < text.length() && digits < FEWEST_DIGITS; i++) {
      digits += isDigit(text.charAt(i)) ? 1 : 0;
    }
    return digits < FEWEST_DIGITS ? text : NUMBER.matcher(text).replaceAll(Masking::hidden);
  }

  private static String hidden(MatchResult number) {
    return number.group().replaceAll("\\d", String.valueOf(MASK));
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
