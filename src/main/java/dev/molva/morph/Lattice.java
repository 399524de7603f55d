package dev.molva.morph;

import java.util.Arrays;

/**
 * The readings of one sentence as a linear-chain conditional random field. The forward-backward
 * algorithm gives each reading's probability, with all of the sentence taken into account.
 *
 * <p>A cell is one reading of one token. Cell 0 is the edge before the sentence, and the last one
 * the edge after it.
 */
final class Lattice {
  private static final int EXP_STEPS = 32;
  private static final int EXP_RANGE = 16;
  private static final float[] EXP = new float[2 * EXP_RANGE * EXP_STEPS + 1];

  static {
    for (int i = 0; i < EXP.length; i++) {
      EXP[i] = (float) StrictMath.exp((double) i / EXP_STEPS - EXP_RANGE);
    }
  }

  /** Each token's first cell, from the first edge at 0 to one past the last edge. */
  private final int[] starts;

  private final Tag[] tags;
  private final float[] odds;
  private final float[] links;
  private final float[] forward;
  private final float[] backward;

  interface LinkVisitor {
    void visit(Tag before, Tag after, float probability);
  }

  Lattice(Form[] sentence, Weights weights) {
    starts = new int[sentence.length + 3];
    starts[1] = 1;
    int linkCount = 0;
    for (int t = 0; t <= sentence.length; t++) {
      int width = t < sentence.length ? sentence[t].readings.length : 1;
      starts[t + 2] = starts[t + 1] + width;
      linkCount += width * (starts[t + 1] - starts[t]);
    }
    int cells = starts[sentence.length + 2];
    tags = new Tag[cells];
    odds = new float[cells];
    forward = new float[cells];
    backward = new float[cells];
    links = new float[linkCount];
    tags[0] = tags[cells - 1] = Form.EDGE.readings[0].tag();
    odds[cells - 1] = 1;
    scoreReadings(sentence, weights);
    int link = 0;
    for (int t = 1; t < starts.length - 1; t++) {
      boolean settled = starts[t + 1] - starts[t - 1] == 2;
      for (int cell = starts[t]; cell < starts[t + 1]; cell++) {
        for (int before = starts[t - 1]; before < starts[t]; before++) {
          links[link++] = settled ? 1 : exp(weights.transition(tags[before], tags[cell]));
        }
      }
    }
    solve();
  }

  private void scoreReadings(Form[] sentence, Weights weights) {
    float[] sums = new float[Tag.LABELS];
    for (int t = 0; t < sentence.length; t++) {
      Form form = sentence[t];
      long classes = form.contested & Features.CLASSES;
      if (classes != 0) {
        weights.sumRows(Features.ofClassContext(sentence, t), classes, sums);
      }
      if (classes != form.contested) {
        weights.sumRows(Features.ofGrammarContext(sentence, t), form.contested & ~classes, sums);
      }
      int first = starts[t + 1];
      float best = Float.NEGATIVE_INFINITY;
      for (int i = 0; i < form.readings.length; i++) {
        Tag tag = form.readings[i].tag();
        float score = form.priors[i] + Weights.sumLabels(tag.labels & form.contested, sums);
        tags[first + i] = tag;
        odds[first + i] = score;
        best = score > best ? score : best;
      }
      for (int cell = first; cell < starts[t + 2]; cell++) {
        odds[cell] = exp(odds[cell] - best);
      }
    }
  }

  /** Works out the probabilities, anew after {@link #forbid}. */
  void solve() {
    forward[0] = 1;
    int link = 0;
    for (int t = 1; t < starts.length - 1; t++) {
      int from = starts[t - 1];
      int to = starts[t];
      for (int cell = to; cell < starts[t + 1]; cell++) {
        float sum = 0;
        for (int before = from; before < to; before++) {
          sum += forward[before] * links[link++];
        }
        forward[cell] = sum * odds[cell];
      }
      normalise(forward, t);
    }
    Arrays.fill(backward, 0);
    backward[backward.length - 1] = 1;
    for (int t = starts.length - 2; t > 0; t--) {
      int from = starts[t - 1];
      int to = starts[t];
      for (int cell = starts[t + 1] - 1; cell >= to; cell--) {
        float onward = backward[cell] * odds[cell];
        for (int before = to - 1; before >= from; before--) {
          backward[before] += onward * links[--link];
        }
      }
      normalise(backward, t - 1);
    }
  }

  /** Writes the probability of each of a token's readings. */
  void probabilities(int token, float[] out) {
    int first = starts[token + 1];
    int count = starts[token + 2] - first;
    float total = 0;
    for (int i = 0; i < count; i++) {
      out[i] = forward[first + i] * backward[first + i];
      total += out[i];
    }
    for (int i = 0; i < count; i++) {
      out[i] /= total;
    }
  }

  /** Rules out a reading, for training. At least one must be left to each token. */
  void forbid(int token, int reading) {
    odds[starts[token + 1] + reading] = 0;
  }

  /** The probability of each pair of neighbouring readings, always in the same order. */
  float[] linkProbabilities() {
    float[] probabilities = new float[links.length];
    int link = 0;
    for (int t = 1; t < starts.length - 1; t++) {
      int first = link;
      float total = 0;
      for (int cell = starts[t]; cell < starts[t + 1]; cell++) {
        for (int before = starts[t - 1]; before < starts[t]; before++, link++) {
          probabilities[link] = forward[before] * links[link] * odds[cell] * backward[cell];
          total += probabilities[link];
        }
      }
      for (int i = first; i < link; i++) {
        probabilities[i] /= total;
      }
    }
    return probabilities;
  }

  /** Gives each pair of tags with its entry of an array in {@link #linkProbabilities}'s order. */
  void forEachLink(float[] values, LinkVisitor visitor) {
    int link = 0;
    for (int t = 1; t < starts.length - 1; t++) {
      for (int cell = starts[t]; cell < starts[t + 1]; cell++) {
        for (int before = starts[t - 1]; before < starts[t]; before++) {
          visitor.visit(tags[before], tags[cell], values[link++]);
        }
      }
    }
  }

  private void normalise(float[] values, int t) {
    float total = 0;
    for (int cell = starts[t]; cell < starts[t + 1]; cell++) {
      total += values[cell];
    }
    float scale = 1 / total;
    for (int cell = starts[t]; cell < starts[t + 1]; cell++) {
      values[cell] *= scale;
    }
  }

  /** From a table, and bounded so that no product of a few of them leaves a float's range. */
  private static float exp(float x) {
    int step = (int) ((x + EXP_RANGE) * EXP_STEPS + 0.5f);
    return EXP[step < 0 ? 0 : step >= EXP.length ? EXP.length - 1 : step];
  }
}
