package dev.molva.morph;

import dev.molva.text.Language;
import dev.molva.text.Letters;
import dev.molva.text.Token;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives each token of a Russian or English text its lemma, part of speech and features, chosen in
 * context. Thread-safe. Instances share the weights, and each has its own cache of words.
 */
public final class Lemmatizer {
  /** With fewer tokens, a Latin sentence in a Russian text is more likely a product's name. */
  private static final int SHORTEST_ENGLISH = 4;

  private static @Nullable Knowledge shipped;

  private final Tagger russian;
  private final Tagger english;

  /** Reads {@code models/morph} under the {@code molva.home} system property, the first time. */
  public Lemmatizer() {
    this(shipped());
  }

  Lemmatizer(Knowledge knowledge) {
    russian = new Tagger(knowledge.russian().vocabulary(), knowledge.russian().weights());
    english = new Tagger(knowledge.english().vocabulary(), knowledge.english().weights());
  }

  private static synchronized Knowledge shipped() {
    if (shipped == null) {
      shipped = Knowledge.read(Path.of(System.getProperty("molva.home", "."), "models", "morph"));
    }
    return shipped;
  }

  /** One word for each token; anything but a word or hashtag has its spelling as its lemma. */
  public List<Word> analyze(String text, List<Token> tokens) {
    List<Word> words = new ArrayList<>(tokens.size());
    Language whole = Language.of(tokens);
    for (List<Token> sentence : Sentences.of(text, tokens)) {
      Language own = sentence.size() == tokens.size() ? whole : Language.of(sentence);
      boolean isEnglish =
          whole == Language.ENGLISH
              ? own != Language.RUSSIAN
              : own == Language.ENGLISH && sentence.size() >= SHORTEST_ENGLISH;
      if (isEnglish) {
        tagEnglish(text, sentence, words);
      } else {
        russian.tag(text, sentence, words);
      }
    }
    return words;
  }

  private void tagEnglish(String text, List<Token> sentence, List<Word> words) {
    int first = words.size();
    english.tag(text, sentence, words);
    List<Word> asRussian = new ArrayList<>(0);
    for (int i = 0; i < sentence.size(); i++) {
      if (Letters.hasCyrillic(sentence.get(i).norm())) {
        if (asRussian.isEmpty()) {
          russian.tag(text, sentence, asRussian);
        }
        words.set(first + i, asRussian.get(i));
      }
    }
  }
}
