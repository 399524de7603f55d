package dev.molva.morph;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** A linear model: plain tables for pairs of neighbouring tags, then a hashed one for features. */
final class Weights {
  private static final int KIND_PAIRS = Tag.STATES * Tag.STATES;
  private static final int HASHED = KIND_PAIRS + Tag.KINDS * Tag.KINDS * (Tag.AGREEMENTS + 1);

  /** A weight is stored as one byte, in steps of this size. */
  private static final float STEP = 1f / 40;

  final float[] values;
  private final int bits;

  Weights(int bits) {
    this.bits = bits;
    values = new float[HASHED + (1 << bits) + Tag.LABELS];
  }

  /** A copy with every weight multiplied. */
  Weights times(float factor) {
    Weights copy = new Weights(bits);
    for (int i = 0; i < values.length; i++) {
      copy.values[i] = values[i] * factor;
    }
    return copy;
  }

  /** Where a single feature's weight is, or a row's first. */
  int index(int feature) {
    return HASHED + ((feature * 0x2C1B3C6D) >>> (Integer.SIZE - bits));
  }

  static int ofStates(Tag before, Tag after) {
    return before.state * Tag.STATES + after.state;
  }

  static int ofKinds(Tag before, Tag after) {
    return KIND_PAIRS + (before.kind * Tag.KINDS + after.kind) * (Tag.AGREEMENTS + 1);
  }

  static int ofAgreement(Tag before, Tag after) {
    return ofKinds(before, after) + 1 + before.agreement(after);
  }

  float transition(Tag before, Tag after) {
    int kinds = ofKinds(before, after);
    return values[ofStates(before, after)]
        + values[kinds]
        + values[kinds + 1 + before.agreement(after)];
  }

  /** Sets {@code sums[label]} to the rows' total, for each of the labels. Uses up the rows. */
  void sumRows(int[] rows, long labels, float[] sums) {
    for (int i = 0; i < rows.length; i++) {
      rows[i] = index(rows[i]);
    }
    for (long left = labels; left != 0; left &= left - 1) {
      int label = Long.numberOfTrailingZeros(left);
      float sum = 0;
      for (int i = 0; i < rows.length; i++) {
        sum += values[rows[i] + label];
      }
      sums[label] = sum;
    }
  }

  static float sumLabels(long labels, float[] sums) {
    float sum = 0;
    for (long left = labels; left != 0; left &= left - 1) {
      sum += sums[Long.numberOfTrailingZeros(left)];
    }
    return sum;
  }

  /** Fills in a form's priors. */
  void score(Form form) {
    if (form.readings.length == 1) {
      return;
    }
    float[] sums = new float[Tag.LABELS];
    sumRows(Features.ofForm(form), form.contested, sums);
    for (int i = 0; i < form.readings.length; i++) {
      float prior = sumLabels(form.readings[i].tag().labels & form.contested, sums);
      for (int feature : Features.ofReading(form, form.readings[i])) {
        prior += values[index(feature)];
      }
      form.priors[i] = prior;
    }
  }

  static Weights read(DataInput in) throws IOException {
    Weights weights = new Weights(in.readByte());
    byte[] steps = new byte[weights.values.length];
    in.readFully(steps);
    for (int i = 0; i < steps.length; i++) {
      weights.values[i] = steps[i] * STEP;
    }
    return weights;
  }

  void write(DataOutput out) throws IOException {
    out.writeByte(bits);
    for (float value : values) {
      out.writeByte(Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, Math.round(value / STEP))));
    }
  }
}
