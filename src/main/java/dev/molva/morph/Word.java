package dev.molva.morph;

import dev.molva.text.Token;
import java.util.List;

/**
 * A token as it is read in its context.
 *
 * @param lemmas folded: the chosen one, then those of its other readings; never empty
 * @param pos X for a foreign word, a link, and a hashtag that is no part of its sentence
 * @param features UD's, as in {@code Case=Gen|Number=Sing}; may be empty
 * @param confidence the probability that both the lemma and the part of speech are right
 * @param known whether a dictionary has it as spelt; if not, the lemma is a guess
 */
public record Word(
    Token token, List<String> lemmas, Pos pos, String features, float confidence, boolean known) {
  /** A token that has not been analysed, and is its own lemma. */
  public static Word unread(Token token) {
    return new Word(token, List.of(token.norm()), Pos.X, "", 0, false);
  }

  public String lemma() {
    return lemmas.get(0);
  }

  /** Whether it has a meaning to look up: not punctuation, a link or somebody's handle. */
  public boolean isLexical() {
    return token.isWordOrHashtag() || token.isSmiley();
  }
}
