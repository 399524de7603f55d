package dev.molva.morph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Fits weights by AdaGrad, raising the probability of the readings nearest to the truth. */
final class Learner {
  /** Smaller gradients are not worth their time. */
  private static final float NEGLIGIBLE = 0.003f;

  private final Weights weights;
  private final float[] squares;
  private final Random random = new Random(1);
  private final float rate;

  /** A sentence, and whether each reading of each token counts as right. */
  record Example(Form[] forms, boolean[][] right) {}

  Learner(Weights weights, float rate) {
    this.weights = weights;
    this.rate = rate;
    squares = new float[weights.values.length];
    Arrays.fill(squares, 1);
  }

  static List<Example> examples(Corpus corpus, Readings.Source source, Gaps gaps) {
    record Key(String spelling, Shape shape, List<Reading> learnt) {}
    Map<Key, Form> known = new HashMap<>();
    List<Example> examples = new ArrayList<>();
    for (List<Corpus.Item> sentence : corpus.sentences()) {
      Form[] forms = new Form[sentence.size()];
      boolean[][] right = new boolean[forms.length][];
      for (int t = 0; t < forms.length; t++) {
        Corpus.Item item = sentence.get(t);
        forms[t] =
            known.computeIfAbsent(
                new Key(item.spelling(), item.shape(), gaps.without(item)),
                key -> Vocabulary.form(source, key.spelling, key.shape, key.learnt));
        right[t] = nearest(forms[t], item);
      }
      examples.add(new Example(forms, right));
    }
    return examples;
  }

  private static boolean[] nearest(Form form, Corpus.Item item) {
    Truth truth = item.truth();
    int[] nearness =
        Arrays.stream(form.readings)
            .mapToInt(one -> truth == null ? 0 : truth.nearness(one))
            .toArray();
    int best = Arrays.stream(nearness).max().orElseThrow();
    boolean[] right = new boolean[nearness.length];
    for (int i = 0; i < right.length; i++) {
      right[i] = nearness[i] == best;
    }
    return right;
  }

  void train(List<Example> examples, int passes) {
    List<Example> shuffled = new ArrayList<>(examples);
    for (int pass = 0; pass < passes; pass++) {
      Collections.shuffle(shuffled, random);
      shuffled.forEach(this::learn);
    }
  }

  /** The gradient is the probabilities among the right readings, less those among all. */
  private void learn(Example example) {
    Form[] forms = example.forms();
    for (Form form : forms) {
      weights.score(form);
    }
    Lattice lattice = new Lattice(forms, weights);
    float[] freeLinks = lattice.linkProbabilities();
    float[][] free = new float[forms.length][];
    for (int t = 0; t < forms.length; t++) {
      free[t] = new float[forms[t].readings.length];
      lattice.probabilities(t, free[t]);
      for (int i = 0; i < free[t].length; i++) {
        if (!example.right()[t][i]) {
          lattice.forbid(t, i);
        }
      }
    }
    lattice.solve();
    for (int t = 0; t < forms.length; t++) {
      float[] gradients = new float[free[t].length];
      lattice.probabilities(t, gradients);
      learnToken(forms, t, subtract(gradients, free[t]));
    }
    lattice.forEachLink(subtract(lattice.linkProbabilities(), freeLinks), this::learnLink);
  }

  private void learnToken(Form[] forms, int t, float[] gradients) {
    Form form = forms[t];
    float[] byLabel = new float[Tag.LABELS];
    for (int i = 0; i < gradients.length; i++) {
      if (Math.abs(gradients[i]) > NEGLIGIBLE) {
        for (int feature : Features.ofReading(form, form.readings[i])) {
          step(weights.index(feature), gradients[i]);
        }
      }
      long labels = form.readings[i].tag().labels & form.contested;
      for (; labels != 0; labels &= labels - 1) {
        byLabel[Long.numberOfTrailingZeros(labels)] += gradients[i];
      }
    }
    for (int label = 0; label < Tag.LABELS; label++) {
      if (Math.abs(byLabel[label]) > NEGLIGIBLE) {
        stepRows(Features.ofForm(form), label, byLabel[label]);
        stepRows(
            label < Tag.CLASS_LABELS
                ? Features.ofClassContext(forms, t)
                : Features.ofGrammarContext(forms, t),
            label,
            byLabel[label]);
      }
    }
  }

  private void learnLink(Tag before, Tag after, float gradient) {
    if (Math.abs(gradient) > NEGLIGIBLE) {
      step(Weights.ofStates(before, after), gradient);
      step(Weights.ofKinds(before, after), gradient);
      step(Weights.ofAgreement(before, after), gradient);
    }
  }

  private void stepRows(int[] rows, int label, float gradient) {
    for (int row : rows) {
      step(weights.index(row) + label, gradient);
    }
  }

  private void step(int index, float gradient) {
    squares[index] += gradient * gradient;
    weights.values[index] += rate * gradient / (float) Math.sqrt(squares[index]);
  }

  private static float[] subtract(float[] from, float[] amounts) {
    for (int i = 0; i < from.length; i++) {
      from[i] -= amounts[i];
    }
    return from;
  }
}
