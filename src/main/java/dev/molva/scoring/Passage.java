package dev.molva.scoring;

import dev.molva.brand.Mention;
import dev.molva.morph.Word;
import dev.molva.text.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A post's text with its tokens and brands found.
 *
 * @param words one for each token
 * @param subject the id of the brand that the post is known to be about
 */
public record Passage(
    String text,
    List<Token> tokens,
    List<Word> words,
    List<Mention> mentions,
    @Nullable String subject) {

  /** Whether it opens with "RT @someone". */
  boolean startsAsRetweet() {
    return tokens.size() > 1
        && tokens.get(0).norm().equals("rt")
        && tokens.get(1).kind() == Token.Kind.HANDLE;
  }

  /** Each brand once: the subject, then the others in the order of their first mention. */
  public Set<String> brands() {
    Set<String> brands = new LinkedHashSet<>();
    if (subject != null) {
      brands.add(subject);
    }
    mentions.forEach(mention -> brands.add(mention.brand()));
    return brands;
  }
}
