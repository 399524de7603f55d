package dev.molva.scoring;

import static dev.molva.model.Model.MARKER;

import dev.molva.brand.Mention;
import dev.molva.text.Letters;
import dev.molva.text.Token;
import dev.molva.text.Token.Kind;
import java.util.List;

/**
 * A text as a model reads it. Training takes its inputs from here too, through {@code molva
 * prepare}, so a change to {@link #marked} calls for retraining the shipped model.
 *
 * @param brands the brand behind each marker, in order
 */
public record ModelText(String text, List<String> brands) {
  /** For any checkpoint: links are left out and HTML entities decoded. */
  static String plain(String text, List<Token> tokens) {
    StringBuilder plain = new StringBuilder();
    int previousEnd = tokens.isEmpty() ? 0 : tokens.get(0).start();
    for (Token token : tokens) {
      if (token.kind() != Kind.LINK) {
        plain.append(token.start() > previousEnd ? " " : "").append(spelling(text, token));
      }
      previousEnd = token.end();
    }
    return plain.toString().strip();
  }

  /**
   * For a model with per-brand outputs: folded, with a marker for each mention, "@" for any other
   * handle, and without links, hash signs, long repeats or a retweet prefix.
   */
  static ModelText marked(String text, List<Token> tokens, List<Mention> mentions) {
    StringBuilder marked = new StringBuilder();
    int done = 0;
    int next = 0;
    for (Token token : tokens.subList(retweetPrefix(tokens, mentions), tokens.size())) {
      if (token.start() > done || token.kind() == Kind.HASHTAG || token.kind() == Kind.LINK) {
        space(marked);
      }
      done = Math.max(done, token.start());
      for (; next < mentions.size() && mentions.get(next).start() < token.end(); next++) {
        appendPart(marked, text, done, mentions.get(next).start());
        space(marked);
        marked.append(MARKER);
        done = mentions.get(next).end();
      }
      if (done > token.start()) {
        appendPart(marked, text, done, token.end());
      } else {
        marked.append(
            switch (token.kind()) {
              case WORD, HASHTAG -> token.norm().replace('_', ' ');
              case HANDLE -> "@";
              case LINK -> "";
              case LINE_BREAK -> " ";
              case EMOJI, EMOTICON, PUNCTUATION -> token.norm().replace(MARKER, "b");
            });
      }
      done = Math.max(done, token.end());
    }
    List<String> brands = mentions.stream().map(Mention::brand).toList();
    return new ModelText(Letters.squeeze(marked.toString(), 3).strip(), brands);
  }

  /** How many tokens "RT @someone:" takes. It stays if that someone is a brand. */
  private static int retweetPrefix(List<Token> tokens, List<Mention> mentions) {
    boolean retweet =
        tokens.size() > 3
            && tokens.get(0).norm().equals("rt")
            && tokens.get(1).kind() == Kind.HANDLE
            && tokens.get(2).norm().equals(":");
    return retweet && (mentions.isEmpty() || mentions.get(0).start() >= tokens.get(2).end())
        ? 3
        : 0;
  }

  private static void appendPart(StringBuilder marked, String text, int from, int to) {
    if (from < to) {
      marked.append(Letters.fold(text.substring(from, to)).replace("#", "").replace('_', ' '));
    }
  }

  private static void space(StringBuilder out) {
    if (!out.isEmpty() && out.charAt(out.length() - 1) != ' ') {
      out.append(' ');
    }
  }

  private static String spelling(String text, Token token) {
    return token.kind() == Kind.PUNCTUATION
        ? token.norm()
        : text.substring(token.start(), token.end());
  }
}
