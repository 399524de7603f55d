package dev.molva.scoring;

import dev.molva.brand.Catalogue;
import dev.molva.brand.Mention;
import dev.molva.text.Token;
import dev.molva.text.Tokenizer;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A post's text with its tokens and brands found.
 *
 * @param subject the id of the brand that the post is known to be about
 */
public record Passage(
    String text, List<Token> tokens, List<Mention> mentions, @Nullable String subject) {

  public static Passage of(Post post, Catalogue catalogue) {
    List<Token> tokens = Tokenizer.tokenize(post.text());
    String subject = post.brand() == null ? null : catalogue.resolve(post.brand());
    return new Passage(post.text(), tokens, catalogue.find(post.text(), tokens, subject), subject);
  }

  /** Each brand once: the subject, then the others in the order of their first mention. */
  Set<String> brands() {
    Set<String> brands = new LinkedHashSet<>();
    if (subject != null) {
      brands.add(subject);
    }
    mentions.forEach(mention -> brands.add(mention.brand()));
    return brands;
  }

  public ModelText marked() {
    return ModelText.marked(text, tokens, mentions);
  }
}
