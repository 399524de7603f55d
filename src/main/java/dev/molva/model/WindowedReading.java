package dev.molva.model;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Averages logits over a text's windows. Each window has its own row, then one for each marker. */
record WindowedReading(Classes classes, List<float[][]> windows) implements Model.Reading {
  @Override
  public Sentiment overall() {
    return toward(List.of(), true);
  }

  @Override
  public Sentiment toward(List<Integer> markers, boolean subject) {
    Set<Integer> wanted = new HashSet<>(markers);
    List<float[]> rows = new ArrayList<>();
    int marker = 0;
    for (float[][] window : windows) {
      int before = rows.size();
      for (int row = 1; row < window.length; row++) {
        if (wanted.contains(marker++)) {
          rows.add(window[row]);
        }
      }
      if (subject && rows.size() == before) {
        rows.add(window[0]);
      }
    }
    return classes.sentiment(rows);
  }
}
