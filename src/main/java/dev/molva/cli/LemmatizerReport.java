package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.morph.Accuracy;
import dev.molva.morph.Conllu;
import dev.molva.morph.Lemmatizer;
import dev.molva.morph.Speed;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The lemmatiser's accuracy and speed on an annotated CoNLL-U file, as text. */
final class LemmatizerReport {
  private LemmatizerReport() {}

  static String of(Consumer<Consumer<String>> lines, String name, Lemmatizer lemmatizer) {
    List<Conllu> sentences = new ArrayList<>();
    Conllu.read(lines, name, sentences::add);
    Accuracy accuracy = new Accuracy();
    sentences.forEach(sentence -> accuracy.add(sentence, lemmatizer));
    if (accuracy.tokens() == 0) {
      throw new SetupException(name + " has no words to measure on");
    }
    Speed speed = Speed.of(sentences);
    return String.format(
        Locale.ROOT,
        """
            Tokens, punctuation left out  %,d
            Lemma                         %.2f%%
            Part of speech                %.2f%%
            Case                          %.2f%%
            Calibration error             %.3f
            Tokens/s, from an empty cache %,.0f
            Tokens/s, with words cached   %,.0f\
            """,
        accuracy.tokens(),
        100 * accuracy.lemma(),
        100 * accuracy.partOfSpeech(),
        100 * accuracy.grammaticalCase(),
        accuracy.calibrationError(),
        speed.emptyCache(),
        speed.filledCache());
  }
}
