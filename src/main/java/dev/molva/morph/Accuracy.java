package dev.molva.morph;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How well a lemmatizer agrees with annotated sentences, punctuation left out. */
public final class Accuracy {
  private static final int BINS = 10;
  private static final Pattern CASE = Pattern.compile("Case=\\w+");

  private final double[] overconfidence = new double[BINS];
  private int tokens;
  private int lemmas;
  private int parts;
  private int declined;
  private int cases;

  public void add(Conllu sentence, Lemmatizer lemmatizer) {
    List<Word> words = lemmatizer.analyze(sentence.text(), sentence.tokens());
    for (Conllu.Row truth : sentence.rows()) {
      if (truth.pos().equals(Pos.PUNCT.name())) {
        continue;
      }
      Conllu.Row answer = sentence.answer(truth, words);
      boolean lemma = plain(answer.lemma()).equals(plain(truth.lemma()));
      boolean pos = answer.pos().equals(truth.pos());
      tokens++;
      lemmas += lemma ? 1 : 0;
      parts += pos ? 1 : 0;
      Matcher trueCase = CASE.matcher(truth.features());
      if (trueCase.find()) {
        declined++;
        cases += answer.features().contains(trueCase.group()) ? 1 : 0;
      }
      double confidence = truth.head() < 0 ? 0 : words.get(truth.head()).confidence();
      overconfidence[Math.min(BINS - 1, (int) (confidence * BINS))] +=
          confidence - (lemma && pos ? 1 : 0);
    }
  }

  public int tokens() {
    return tokens;
  }

  /** Letter case and ё are ignored. */
  public double lemma() {
    return (double) lemmas / tokens;
  }

  public double partOfSpeech() {
    return (double) parts / tokens;
  }

  /** Among the tokens that have one. */
  public double grammaticalCase() {
    return (double) cases / declined;
  }

  /** The mean gap between confidence and the share of right answers, over ten bins. */
  public double calibrationError() {
    double gaps = 0;
    for (double gap : overconfidence) {
      gaps += Math.abs(gap);
    }
    return gaps / tokens;
  }

  private static String plain(String lemma) {
    return lemma.toLowerCase(Locale.ROOT).replace('ё', 'е');
  }
}
