package dev.molva.scoring;

import java.util.ArrayList;
import java.util.List;

/**
 * Counts by name, such as by source or by topic.
 *
 * @param parts in the order of {@link #compare}, each name once, and none of them zero
 */
public record Breakdown(List<Part> parts) {
  public static final Breakdown EMPTY = new Breakdown(List.of());

  public record Part(String name, Counts counts) {}

  /** The same counts under each of some distinct names. */
  public static Breakdown of(List<String> names, Counts counts) {
    List<Part> parts = new ArrayList<>(names.size());
    for (String name : names) {
      parts.add(new Part(name, counts));
    }
    parts.sort((a, b) -> compare(a.name(), b.name()));
    return new Breakdown(parts);
  }

  /** Shorter names first, so that links or ids sent by mistake do not crowd real names out. */
  public static int compare(String a, String b) {
    return a.length() == b.length() ? a.compareTo(b) : a.length() - b.length();
  }

  public Breakdown plus(Breakdown other) {
    if (parts.isEmpty() || other.parts.isEmpty()) {
      return parts.isEmpty() ? other : this;
    }
    List<Part> sum = new ArrayList<>(size() + other.size());
    int next = 0;
    for (Part theirs : other.parts) {
      while (next < size() && compare(parts.get(next).name(), theirs.name()) < 0) {
        sum.add(parts.get(next++));
      }
      if (next < size() && parts.get(next).name().equals(theirs.name())) {
        Part ours = parts.get(next++);
        Counts both = ours.counts().plus(theirs.counts());
        if (!both.isZero()) {
          sum.add(new Part(ours.name(), both));
        }
      } else {
        sum.add(theirs);
      }
    }
    while (next < size()) {
      sum.add(parts.get(next++));
    }
    return new Breakdown(sum);
  }

  public Breakdown negated() {
    return new Breakdown(
        parts.stream().map(p -> new Part(p.name(), p.counts().negated())).toList());
  }

  public int size() {
    return parts.size();
  }

  /** The first {@code most} parts, or all if there are no more. */
  public Breakdown first(int most) {
    return size() <= most ? this : new Breakdown(List.copyOf(parts.subList(0, most)));
  }
}
