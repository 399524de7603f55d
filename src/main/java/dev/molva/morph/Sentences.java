package dev.molva.morph;

import dev.molva.text.Token;
import java.util.ArrayList;
import java.util.List;

/** Cuts a text into the stretches that are tagged apart. */
final class Sentences {
  /** Bounds the memory that one stretch takes. */
  private static final int LONGEST = 200;

  private Sentences() {}

  static List<List<Token>> of(String text, List<Token> tokens) {
    List<List<Token>> sentences = new ArrayList<>(4);
    int start = 0;
    for (int end = 1; end <= tokens.size(); end++) {
      if (end == tokens.size() || end - start == LONGEST || startsSentence(text, tokens, end)) {
        sentences.add(tokens.subList(start, end));
        start = end;
      }
    }
    return sentences;
  }

  private static boolean startsSentence(String text, List<Token> tokens, int at) {
    Token before = tokens.get(at - 1);
    if (before.kind() == Token.Kind.WORD || !before.endsSentence()) {
      return false;
    }
    if (before.kind() == Token.Kind.LINE_BREAK) {
      return true;
    }
    boolean afterInitial =
        at > 1
            && before.norm().equals(".")
            && tokens.get(at - 2).kind() == Token.Kind.WORD
            && tokens.get(at - 2).norm().length() == 1;
    return !afterInitial && Character.isUpperCase(text.charAt(tokens.get(at).start()));
  }
}
