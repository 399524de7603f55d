package dev.molva.morph;

import dev.molva.morph.Knowledge.Tongue;
import dev.molva.morph.Learner.Example;
import dev.molva.text.Letters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Trains both taggers, the same way each time. {@code models/morph/README.md} has the command. */
public final class Trainer {
  private static final int RUSSIAN_BITS = 20;
  private static final int ENGLISH_BITS = 16;
  private static final int FOLDS = 3;

  /** Sentences are held out in runs, so that few documents are on both sides. */
  private static final int RUN = 70;

  /** Cross-validation finds the fitted weights too sure of themselves by about this much. */
  private static final float TEMPERING = 0.75f;

  private final Endings endings;
  private final EnglishWords englishWords = new EnglishWords();
  private final RussianWords russianWords;

  private Trainer(Endings endings) {
    this.endings = endings;
    russianWords = new RussianWords(endings, englishWords);
  }

  /** Takes the folder of corpora, and the model's folder. */
  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 2) {
      System.err.println("Give the folder of corpora, then the model's folder.");
      System.exit(2);
    }
    new Trainer(EndingCounts.learn()).train(Path.of(arguments[0]), Path.of(arguments[1]));
  }

  private void train(Path data, Path model) throws IOException {
    List<Conllu> written = written(model.resolve("english.txt"));
    List<Conllu> newest = Corpus.read(data.resolve("taiga-dev.conllu.gz"));
    List<Conllu> older = Corpus.read(data.resolve("taiga-train.conllu.gz"));
    older.addAll(Corpus.read(data.resolve("gsd-dev.conllu.gz")));
    Corpus olderCorpus = Corpus.of(older, false);
    Weights rough =
        rough(Corpus.of(Corpus.read(data.resolve("opencorpora-train.conllu.gz")), true));
    Tongue russian = russian(rough, olderCorpus, newest);
    Tongue english = english(written);
    new Knowledge(endings, russian, english).write(model);
    Accuracy ofRussian =
        crossValidate(
            newest,
            RUN,
            part -> new Knowledge(endings, russian(rough, olderCorpus, part), english));
    Accuracy ofEnglish =
        crossValidate(written, 1, part -> new Knowledge(endings, russian, english(part)));
    System.out.printf(
        Locale.ROOT,
        "Cross-validated. Russian: lemma %.2f%%, part of speech %.2f%%. English: part of speech %.2f%%.%n",
        100 * ofRussian.lemma(),
        100 * ofRussian.partOfSpeech(),
        100 * ofEnglish.partOfSpeech());
  }

  /** OpenCorpora is large but has other conventions, so it only gives the weights to start from. */
  private Weights rough(Corpus corpus) {
    Map<String, Integer> counts = new HashMap<>();
    corpus.items().forEach(item -> counts.merge(item.spelling(), 1, Integer::sum));
    // Really unknown words are too few to teach guessing, so some rare ones are taken for unknown.
    Readings.Source forgetful =
        (word, shape, readings) -> {
          boolean rare = counts.getOrDefault(word, 0) == 1 && word.hashCode() % 2 == 0;
          if (rare && Letters.isCyrillic(word.charAt(word.length() - 1))) {
            russianWords.guess(word, shape, readings);
          } else {
            russianWords.propose(word, shape, readings);
          }
        };
    Weights weights = new Weights(RUSSIAN_BITS);
    new Learner(weights, 0.1f)
        .train(Learner.examples(corpus, forgetful, new Gaps(forgetful, List.of())), 2);
    return weights;
  }

  /** Ends on the newest treebank alone, whose conventions are the ones to follow. */
  private Tongue russian(Weights rough, Corpus older, List<Conllu> newest) {
    Corpus last = Corpus.of(newest, false);
    Gaps gaps = new Gaps(russianWords, List.of(older, last));
    List<Example> lastExamples = Learner.examples(last, russianWords, gaps);
    List<Example> all = Learner.examples(older, russianWords, gaps);
    all.addAll(lastExamples);
    Weights weights = rough.times(0.7f);
    new Learner(weights, 0.1f).train(all, 3);
    new Learner(weights, 0.05f).train(lastExamples, 2);
    return new Tongue(new Vocabulary(russianWords, gaps.all()), weights.times(TEMPERING));
  }

  private Tongue english(List<Conllu> sentences) {
    Corpus corpus = Corpus.of(sentences, false);
    Gaps gaps = new Gaps(englishWords, List.of(corpus));
    Weights weights = new Weights(ENGLISH_BITS);
    new Learner(weights, 0.2f).train(Learner.examples(corpus, englishWords, gaps), 10);
    return new Tongue(new Vocabulary(englishWords, gaps.all()), weights.times(TEMPERING));
  }

  private static Accuracy crossValidate(
      List<Conllu> sentences, int run, Function<List<Conllu>, Knowledge> training) {
    Accuracy accuracy = new Accuracy();
    for (int fold = 0; fold < FOLDS; fold++) {
      List<Conllu> seen = new ArrayList<>();
      List<Conllu> heldOut = new ArrayList<>();
      for (int i = 0; i < sentences.size(); i++) {
        (i / run % FOLDS == fold ? heldOut : seen).add(sentences.get(i));
      }
      Lemmatizer lemmatizer = new Lemmatizer(training.apply(seen));
      heldOut.forEach(sentence -> accuracy.add(sentence, lemmatizer));
    }
    return accuracy;
  }

  /** Reads a sentence to a line, each token as word/POS, word/POS=lemma or bare punctuation. */
  private static List<Conllu> written(Path file) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String sentence : Files.readAllLines(file)) {
      if (!sentence.startsWith("#")) {
        for (String token : sentence.split(" ", -1)) {
          String[] parts =
              (token.contains("/") ? token + "=" : token + "/PUNCT=").split("[/=]", -1);
          lines.add(String.join("\t", "1", parts[0], parts[2], parts[1], "_\t_\t_\t_\t_\t_"));
        }
        lines.add("");
      }
    }
    List<Conllu> sentences = new ArrayList<>();
    Conllu.read(lines::forEach, file.toString(), sentences::add);
    return sentences;
  }
}
