package dev.molva.morph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** All that is known of a token before its neighbours are seen. */
@SuppressWarnings("EnumOrdinal") // The weights are trained for these numbers.
final class Form {
  /** Stands before and after a sentence. */
  static final Form EDGE = edge();

  /** A reading that starts this far behind the best, in log odds, all but never catches up. */
  private static final float HOPELESS = 6;

  final String spelling;
  final Shape shape;
  final boolean known;
  final Reading[] readings;

  /** Each reading's score. Only the trainer changes them. */
  final float[] priors;

  /** Every lemma that it could have, even of readings that were dropped. */
  final List<String> lemmas;

  /** For each reading, the index of the first with the same lemma and part of speech. */
  final short[] lexemes;

  /** Hashes of the word and its ending. Numbers of one length count as one word. */
  final int word;

  final int ending;

  /** The labels that any reading has, and those in which the kept ones differ. */
  final long labels;

  final long contested;

  /** The word-class part of {@link #labels}. */
  final int classes;

  Form(String spelling, Shape shape, Readings proposed) {
    this.spelling = spelling;
    this.shape = shape;
    known = proposed.isKnown();
    readings = proposed.list().toArray(new Reading[0]);
    priors = new float[readings.length];
    lemmas = List.of();
    lexemes = new short[0];
    boolean digits =
        !spelling.isEmpty() && Character.isDigit(spelling.charAt(spelling.length() - 1));
    word = digits ? spelling.length() : spelling.isEmpty() ? -shape.ordinal() : spelling.hashCode();
    ending = Features.ending(spelling, 2);
    long any = 0;
    for (Reading reading : readings) {
      any |= reading.tag().labels;
    }
    labels = any;
    classes = (int) (any & Features.CLASSES);
    contested = contested(readings);
  }

  private Form(Form whole, Reading[] readings, float[] priors, List<String> lemmas) {
    spelling = whole.spelling;
    shape = whole.shape;
    known = whole.known;
    word = whole.word;
    ending = whole.ending;
    labels = whole.labels;
    classes = whole.classes;
    this.readings = readings;
    this.priors = priors;
    this.lemmas = lemmas;
    contested = contested(readings);
    lexemes = new short[readings.length];
    for (int i = 0; i < readings.length; i++) {
      while (!readings[lexemes[i]].isOf(readings[i].lemma(), readings[i].tag().pos)) {
        lexemes[i]++;
      }
    }
  }

  /** Without the readings that the priors rule out, and with the lemmas listed. */
  Form pruned() {
    float best = Float.NEGATIVE_INFINITY;
    for (float prior : priors) {
      best = Math.max(best, prior);
    }
    Reading[] kept = new Reading[readings.length];
    float[] keptPriors = new float[readings.length];
    List<String> distinct = new ArrayList<>(4);
    int count = 0;
    for (int i = 0; i < readings.length; i++) {
      if (priors[i] > best - HOPELESS) {
        kept[count] = readings[i];
        keptPriors[count++] = priors[i];
      }
      if (priors[i] == best) {
        distinct.remove(readings[i].lemma());
        distinct.add(0, readings[i].lemma());
      } else if (!distinct.contains(readings[i].lemma())) {
        distinct.add(readings[i].lemma());
      }
    }
    return new Form(
        this, Arrays.copyOf(kept, count), Arrays.copyOf(keptPriors, count), List.copyOf(distinct));
  }

  private static long contested(Reading[] readings) {
    long differing = 0;
    for (Reading reading : readings) {
      differing |= reading.tag().labels ^ readings[0].tag().labels;
    }
    return differing;
  }

  private static Form edge() {
    Readings stop = new Readings();
    stop.add("\n", "edge", Pos.PUNCT);
    return new Form("\n", Shape.NOISE, stop);
  }
}
