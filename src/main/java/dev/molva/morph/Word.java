package dev.molva.morph;

import dev.molva.text.Token;
import java.util.List;

/**
 * A token with its dictionary readings.
 *
 * @param lemmas folded, the likeliest first; never empty
 */
public record Word(Token token, List<String> lemmas, Pos pos, String features, float confidence) {
  public String lemma() {
    return lemmas.get(0);
  }

  /** Whether it has a meaning to look up: not punctuation, a link or somebody's handle. */
  public boolean isLexical() {
    return token.isWordOrHashtag() || token.isSmiley();
  }
}
