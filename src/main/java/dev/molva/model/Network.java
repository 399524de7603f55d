package dev.molva.model;

import java.util.List;

/** Something that turns token ids into logits. Thread-safe. */
interface Network {
  /** Ids with their special tokens, and the positions whose logits are wanted. */
  record Sequence(long[] ids, int[] positions) {}

  /** For each sequence, a row of logits for each of its positions. */
  List<float[][]> run(List<Sequence> batch);

  /** Whether one batch may hold sequences of different lengths. */
  boolean mixesLengths();
}
