package dev.molva.text;

import dev.molva.text.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** Splits social-media text into tokens in linear time. Only white space is left out. */
public final class Tokenizer {
  private static final Pattern LINK =
      Pattern.compile("(?i)(?:https?:/|www\\.|pic\\.twitter\\.com/|t\\.co/)[^\\s\\p{Z}<>\"«»]*+");
  private static final Pattern ENTITY = Pattern.compile("&(?:[a-zA-Z]{2,8}|#[0-9]{1,5});");
  private static final Pattern EMOTICON =
      Pattern.compile(
          "(?:[:;=]-?(?:\\)++|\\(++|(?:D++|[/*])(?![\\p{L}\\p{N}/]))|(?:<|&lt;)3(?![\\p{L}\\p{N}]))");
  private static final int JOINER = 0x200D;

  private final String text;
  private final List<Token> tokens = new ArrayList<>(32);
  private int at;
  private int openBrackets;

  private Tokenizer(String text) {
    this.text = text;
  }

  public static List<Token> tokenize(String text) {
    Tokenizer tokenizer = new Tokenizer(text);
    while (tokenizer.at < text.length()) {
      tokenizer.next();
    }
    return tokenizer.tokens;
  }

  private void next() {
    int c = text.codePointAt(at);
    if (c == '\n') {
      add(Kind.LINE_BREAK, "\n", at + 1);
    } else if (Letters.isPlainRussian(c)) {
      word(Kind.WORD, at);
    } else if (c == ' ' || isBlank(c)) {
      at += Character.charCount(c);
    } else if (Character.isLetterOrDigit(c)) {
      if ("hHwWpt".indexOf(c) < 0 || !link()) {
        word(Kind.WORD, at);
      }
    } else if ((c == '#' || (c == '@' && !afterWord()))
        && (isLetterOrDigit(at + 1) || text.startsWith("_", at + 1))) {
      word(c == '#' ? Kind.HASHTAG : Kind.HANDLE, at + 1);
    } else if (c == '(' || c == ')') {
      brackets((char) c);
    } else if (isEmoji(c)) {
      emoji(c);
    } else if ((":;=<&".indexOf(c) < 0 || !emoticon()) && (c != '&' || !entity())) {
      add(Kind.PUNCTUATION, Character.toString(c), at + Character.charCount(c));
    }
  }

  private void word(Kind kind, int from) {
    int end = from;
    while (end < text.length()) {
      if (Letters.isPlainRussian(text.charAt(end))) {
        end++;
        continue;
      }
      int c = text.codePointAt(end);
      boolean joins =
          kind == Kind.WORD
              ? (c == '-' || c == '\'' || c == '’') && isLetterOrDigit(end + 1)
              : c == '_';

      boolean linkFollows = c == 'h' && end > from && linkEnd(end) > 0;
      if (linkFollows || !(Character.isLetterOrDigit(c) || joins || Letters.isAccent(c))) {
        break;
      }
      end += Character.charCount(c);
    }
    add(kind, Letters.fold(text, from, end), end);
  }

  private boolean link() {
    int end = linkEnd(at);
    if (end < 0) {
      return false;
    }
    while (".,;!?)(".indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    add(Kind.LINK, text.substring(at, end), end);
    return true;
  }

  /** Every link has a full stop or a colon early on, and that is far quicker to look for. */
  private int linkEnd(int from) {
    for (int i = from + 1; i < text.length() && i <= from + "https".length(); i++) {
      if (text.charAt(i) == '.' || text.charAt(i) == ':') {
        return match(LINK, from);
      }
    }
    return -1;
  }

  /** A bare bracket is a smiley unless it opens a remark, closes one, or numbers a list item. */
  private void brackets(char bracket) {
    int end = at;
    while (end < text.length() && text.charAt(end) == bracket) {
      end++;
    }
    boolean smiley;
    if (bracket == '(') {
      smiley = end - at > 1 || !opensRemark(end);
      openBrackets += smiley ? 0 : 1;
    } else if (openBrackets > 0) {
      openBrackets--;
      smiley = false;
      end = at + 1;
    } else {
      smiley = end - at > 1 || !afterListNumber();
    }
    String norm = String.valueOf(bracket).repeat(Math.min(2, end - at));
    add(smiley ? Kind.EMOTICON : Kind.PUNCTUATION, norm, end);
  }

  private boolean opensRemark(int from) {
    for (int i = from; i < text.length() && text.charAt(i) != '('; i++) {
      if (text.charAt(i) == ')') {
        return true;
      }
    }
    return isLetterOrDigit(from) && !afterWord();
  }

  private boolean afterListNumber() {
    if (!afterWord() || tokens.isEmpty()) {
      return false;
    }
    String before = tokens.get(tokens.size() - 1).norm();
    return before.length() == 1 || (before.length() == 2 && Character.isDigit(before.charAt(0)));
  }

  private boolean emoticon() {
    int end = match(EMOTICON, at);
    if (end < 0) {
      return false;
    }
    char mouth = text.charAt(end - 1);
    boolean wink = mouth == ')' && text.charAt(at) == ';';
    add(Kind.EMOTICON, mouth == '3' ? "<3" : wink ? ";)" : ":" + mouth, end);
    return true;
  }

  private boolean entity() {
    int end = match(ENTITY, at);
    if (end < 0) {
      return false;
    }
    add(Kind.PUNCTUATION, StringEscapeUtils.unescapeHtml4(text.substring(at, end)), end);
    return true;
  }

  /** One token for a whole sequence (skin tone, joined parts, flag), named by its first part. */
  private void emoji(int first) {
    int end = at + Character.charCount(first);
    int previous = first;
    while (end < text.length()) {
      int c = text.codePointAt(end);
      boolean modifier = c == JOINER || c == 0xFE0F || (c >= 0x1F3FB && c <= 0x1F3FF);
      boolean flag = end == at + 2 && isFlagLetter(first) && isFlagLetter(c);
      if (!modifier && !flag && !(previous == JOINER && isEmoji(c))) {
        break;
      }
      previous = c;
      end += Character.charCount(c);
    }
    add(Kind.EMOJI, Character.toString(first), end);
  }

  private int match(Pattern pattern, int from) {
    Matcher matcher = pattern.matcher(text).region(from, text.length());
    return matcher.lookingAt() ? matcher.end() : -1;
  }

  private void add(Kind kind, String norm, int end) {
    tokens.add(new Token(kind, norm, at, end));
    at = end;
  }

  private boolean afterWord() {
    return at > 0 && Character.isLetterOrDigit(text.codePointBefore(at));
  }

  private boolean isLetterOrDigit(int index) {
    return index < text.length() && Character.isLetterOrDigit(text.codePointAt(index));
  }

  private static boolean isBlank(int c) {
    int type = Character.getType(c);
    return Character.isSpaceChar(c)
        || type == Character.CONTROL
        || type == Character.FORMAT
        || type == Character.SURROGATE
        || c == 0xFE0F;
  }

  private static boolean isEmoji(int c) {
    return (c >= 0x1F000 && c <= 0x1FAFF)
        || (c >= 0x2300 && c <= 0x2BFF && Character.getType(c) == Character.OTHER_SYMBOL);
  }

  private static boolean isFlagLetter(int c) {
    return c >= 0x1F1E6 && c <= 0x1F1FF;
  }
}
