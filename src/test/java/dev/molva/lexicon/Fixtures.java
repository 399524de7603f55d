package dev.molva.lexicon;

import dev.molva.morph.Lemmatizer;
import dev.molva.morph.Word;
import dev.molva.text.Tokenizer;
import java.util.List;

/** Small lexicons, with the bundled modifiers and emoji, and texts read by the real analyser. */
final class Fixtures {
  static final Lexicon BUNDLED = Lexicon.bundled();

  private static final Lemmatizer LEMMATIZER = new Lemmatizer();

  private Fixtures() {}

  /** Each entry is written with colons for tabs. */
  static Table table(String... entries) {
    return new Table("own.tsv", String.join("\n", entries).replace(':', '\t'));
  }

  static Lexicon lexicon(String... entries) {
    return Lexicon.of(false, List.of(table(entries)), SentiStrength.Options.DEFAULT);
  }

  static List<Word> words(String text) {
    return LEMMATIZER.analyze(text, Tokenizer.tokenize(text));
  }

  static LexiconScores score(Lexicon lexicon, String text) {
    return LexiconScores.of(lexicon, text, words(text));
  }
}
