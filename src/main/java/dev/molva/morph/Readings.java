package dev.molva.morph;

import java.util.ArrayList;
import java.util.List;

/** Collects the readings of one word. One that is proposed twice is kept once. */
final class Readings {
  private final List<Reading> all = new ArrayList<>();
  private boolean known;

  /** Proposes what the words of one language could be. */
  interface Source {
    /** Adds at least one reading of a folded word or hashtag. Thread-safe. */
    void propose(String word, Shape shape, Readings readings);
  }

  void add(String lemma, Tag tag, int origin, int usage) {
    for (int i = 0; i < all.size(); i++) {
      Reading earlier = all.get(i);
      if (earlier.tag().hash == tag.hash && earlier.lemma().equals(lemma)) {
        return;
      }
    }
    all.add(new Reading(lemma, tag, origin, usage));
  }

  void addAll(List<Reading> readings) {
    for (int i = 0; i < readings.size(); i++) {
      Reading reading = readings.get(i);
      add(reading.lemma(), reading.tag(), reading.origin(), reading.usage());
    }
  }

  /** A reading with no features for each part of speech. */
  void add(String lemma, String origin, Pos... parts) {
    for (Pos pos : parts) {
      add(lemma, Tag.of(pos), origin.hashCode(), Usage.UNKNOWN);
    }
  }

  boolean has(String lemma, Pos pos) {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).isOf(lemma, pos)) {
        return true;
      }
    }
    return false;
  }

  void markKnown() {
    known = true;
  }

  /** Whether a dictionary has the word as it is spelt. */
  boolean isKnown() {
    return known;
  }

  List<Reading> list() {
    return all;
  }
}
