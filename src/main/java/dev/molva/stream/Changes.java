package dev.molva.stream;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Deltas whose brands share a partition. History, or thousands of brands, touch another bucket with
 * each post, and a record for each would cost more than the sums do.
 */
record Changes(List<Delta> deltas) implements BrandNews {
  /** Far under a record's limit, even with the longest names. */
  private static final int MOST_DELTAS = 16;

  static List<Changes> of(List<Delta> deltas, int partitions) {
    List<Changes> all = new ArrayList<>();
    Map<Integer, Changes> open = new HashMap<>();
    for (Delta delta : deltas) {
      int partition = BrandNews.partitionOf(delta.bucket().brand(), partitions);
      Changes changes = open.get(partition);
      if (changes == null || changes.deltas().size() == MOST_DELTAS) {
        changes = new Changes(new ArrayList<>());
        open.put(partition, changes);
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
