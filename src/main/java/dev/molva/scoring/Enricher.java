package dev.molva.scoring;

import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.brand.Catalogue;
import dev.molva.lexicon.Aspects;
import dev.molva.lexicon.Lexicon;
import dev.molva.lexicon.LexiconScores;
import dev.molva.morph.Lemmatizer;
import dev.molva.morph.Word;
import dev.molva.text.Language;
import dev.molva.text.Token;
import dev.molva.text.Tokenizer;
import java.util.ArrayList;
import java.util.List;

/** Everything that is found in a post without a model. Thread-safe. */
public final class Enricher {
  /** Each brand of a post costs five windows, so one post must not name a whole catalogue. */
  public static final int MOST_BRANDS = 200;

  private final Lemmatizer lemmatizer = new Lemmatizer();
  private final Catalogue catalogue;
  private final Lexicon lexicon;
  private final Aspects aspects;
  private final boolean masking;

  public Enricher(Catalogue catalogue, Lexicon lexicon, Aspects aspects, boolean masking) {
    this.catalogue = catalogue;
    this.lexicon = lexicon;
    this.aspects = aspects;
    this.masking = masking;
  }

  public Lexicon lexicon() {
    return lexicon;
  }

  /** The post as events and the ledger have it. */
  public Post masked(Post post) {
    return masking ? Masking.apply(post) : post;
  }

  /**
   * Takes a post that is already {@link #masked}, so that nothing made from it holds a hidden
   * number.
   *
   * @throws BadRecordException if the post names too many brands
   */
  public Passage read(Post post) {
    String text = post.text();
    List<Token> tokens = Tokenizer.tokenize(text);
    List<Word> words = lemmatizer.analyze(text, tokens);
    String subject = post.brand() == null ? null : catalogue.resolve(post.brand());
    Passage passage =
        new Passage(text, tokens, words, catalogue.find(text, words, subject), subject);
    if (passage.mentions().size() >= MOST_BRANDS && passage.brands().size() > MOST_BRANDS) {
      throw new BadRecordException(Code.TOO_LARGE, "it names over " + MOST_BRANDS + " brands");
    }
    return passage;
  }

  /** {@code passage} is what {@link #read} made of {@code post}. */
  public Enrichment enrich(Post post, Passage passage) {
    List<String> lemmas = new ArrayList<>(passage.words().size());
    for (Word word : passage.words()) {
      if (word.isLexical()) {
        lemmas.add(word.lemma());
      }
    }
    String author = post.author();
    return new Enrichment(
        Language.of(passage.tokens()),
        lemmas,
        LexiconScores.of(lexicon, passage.text(), passage.words()),
        aspects.find(passage.words()),
        post.retweet() || passage.startsAsRetweet(),
        author == null
            ? List.of()
            : passage.brands().stream().filter(b -> catalogue.isOwnAccount(b, author)).toList());
  }
}
