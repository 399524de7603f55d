package dev.molva.stream;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Some deltas of one brand. History touches a bucket with each post, and so travels in bulk. */
record Changes(List<Delta> deltas) implements BrandNews {
  /** Far under a record's limit, even with the longest names. */
  private static final int MOST_DELTAS = 16;

  static List<Changes> of(List<Delta> deltas) {
    List<Changes> all = new ArrayList<>();
    Map<String, Changes> open = new HashMap<>();
    for (Delta delta : deltas) {
      Changes changes = open.get(delta.bucket().brand());
      if (changes == null || changes.deltas().size() == MOST_DELTAS) {
        changes = new Changes(new ArrayList<>());
        open.put(delta.bucket().brand(), changes);
        all.add(changes);
      }
      changes.deltas().add(delta);
    }
    return all;
  }

  @Override
  public String brand() {
    return deltas.get(0).bucket().brand();
  }
}
