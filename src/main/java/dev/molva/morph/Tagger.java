package dev.molva.morph;

import dev.molva.text.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Chooses among the readings of a sentence's tokens, in one language. Thread-safe. */
final class Tagger {
  private static final int CACHED_FORMS = 1 << 15;

  private final Vocabulary vocabulary;
  private final Weights weights;

  /**
   * Two slots for each hash, the one last used again first. Forms are immutable here, so threads
   * need no lock: a race only costs a second look-up.
   */
  private final Form[] cache = new Form[CACHED_FORMS];

  Tagger(Vocabulary vocabulary, Weights weights) {
    this.vocabulary = vocabulary;
    this.weights = weights;
  }

  /** Adds one word for each token. */
  void tag(String text, List<Token> sentence, List<Word> words) {
    Form[] forms = new Form[sentence.size()];
    int widest = 0;
    for (int i = 0; i < forms.length; i++) {
      Shape shape = Shape.of(text, sentence.get(i));
      forms[i] = form(shape.spelling(sentence.get(i)), shape);
      widest = Math.max(widest, forms[i].readings.length);
    }
    Lattice lattice = new Lattice(forms, weights);
    float[] probabilities = new float[widest];
    float[] totals = new float[widest];
    for (int i = 0; i < forms.length; i++) {
      lattice.probabilities(i, probabilities);
      words.add(choose(sentence.get(i), forms[i], probabilities, totals));
    }
  }

  /** The likeliest lemma and part of speech, whatever the features; then the likeliest of those. */
  private static Word choose(Token token, Form form, float[] probabilities, float[] totals) {
    short[] lexemes = form.lexemes;
    Arrays.fill(totals, 0, lexemes.length, 0);
    int lexeme = 0;
    for (int i = 0; i < lexemes.length; i++) {
      totals[lexemes[i]] += probabilities[i];
      lexeme = totals[lexemes[i]] > totals[lexeme] ? lexemes[i] : lexeme;
    }
    int best = lexeme;
    for (int i = lexeme; i < lexemes.length; i++) {
      best = lexemes[i] == lexeme && probabilities[i] > probabilities[best] ? i : best;
    }
    Tag tag = form.readings[best].tag();
    List<String> lemmas =
        form.shape.isAnonymous() ? List.of(token.norm()) : lemmas(form, form.readings[best]);
    return new Word(
        token, lemmas, tag.pos, tag.features, totals[lexeme] < 1 ? totals[lexeme] : 1, form.known);
  }

  private static List<String> lemmas(Form form, Reading chosen) {
    if (form.lemmas.size() == 1) {
      return form.lemmas;
    }
    if (isFunctionWord(chosen.tag().pos)) {
      // Its other readings ("при" as a form of "переть") are never meant.
      return List.of(chosen.lemma());
    }
    if (form.lemmas.get(0).equals(chosen.lemma())) {
      return form.lemmas;
    }
    List<String> lemmas = new ArrayList<>(form.lemmas);
    lemmas.remove(chosen.lemma());
    lemmas.add(0, chosen.lemma());
    return List.copyOf(lemmas);
  }

  private static boolean isFunctionWord(Pos pos) {
    return switch (pos) {
      case ADP, AUX, CCONJ, SCONJ, PART, PRON, DET -> true;
      default -> false;
    };
  }

  private Form form(String spelling, Shape shape) {
    int slot = Features.mix(shape.name().hashCode(), spelling.hashCode()) & (CACHED_FORMS - 2);
    Form first = cache[slot];
    if (first != null && first.shape == shape && first.spelling.equals(spelling)) {
      return first;
    }
    Form form = cache[slot + 1];
    if (form != null && form.shape == shape && form.spelling.equals(spelling)) {
      cache[slot] = form;
      cache[slot + 1] = first;
      return form;
    }
    form = vocabulary.form(spelling, shape);
    weights.score(form);
    form = form.pruned();
    cache[first == null ? slot : slot + 1] = form;
    return form;
  }
}
