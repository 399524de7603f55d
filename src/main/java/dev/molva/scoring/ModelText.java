package dev.molva.scoring;

import static dev.molva.model.Model.MARKER;

import dev.molva.brand.Mention;
import dev.molva.morph.Word;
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
  /**
   * For any checkpoint: {@code words} less links and a retweet prefix, with HTML entities decoded.
   */
  static String plain(Passage passage, List<Word> words, Selection selection) {
    String text = passage.text();
    List<Token> tokens = chosen(passage, words, selection);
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
  public static ModelText marked(Passage passage, Selection selection) {
    String text = passage.text();
    List<Mention> mentions = passage.mentions();
    StringBuilder marked = new StringBuilder();
    int done = 0;
    int next = 0;
    for (Token token : chosen(passage, passage.words(), selection)) {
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

  /** "RT @someone:" is dropped, unless that someone is a brand. */
  private static List<Token> chosen(Passage passage, List<Word> words, Selection selection) {
    List<Mention> mentions = passage.mentions();
    boolean prefixed =
        passage.startsAsRetweet()
            && words.size() > 3
            && words.get(0).equals(passage.words().get(0))
            && words.get(2).token().norm().equals(":")
            && (mentions.isEmpty() || mentions.get(0).start() >= words.get(2).token().end());
    return selection.of(prefixed ? words.subList(3, words.size()) : words, mentions);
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
    return token.kind() == Kind.PUNCTUATION || token.start() == token.end()
        ? token.norm()
        : text.substring(token.start(), token.end());
  }
}
