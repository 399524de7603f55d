package dev.molva.dashboard;

import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whose mentions are looked at, and how they are counted.
 *
 * @param rivals the brands that are ranked and share the voice; null for all
 * @param brand the one whose figures and posts are shown; null for all the rivals together
 */
public record Scope(@Nullable Set<String> rivals, @Nullable String brand, Counting counting) {
  public enum Counting {
    ALL,
    ORIGINALS,
    REACH
  }

  Counts counts(Totals totals) {
    return switch (counting) {
      case ALL -> totals.posts();
      case ORIGINALS -> totals.originals();
      case REACH -> totals.reach();
    };
  }

  boolean ranks(String id) {
    return rivals == null || rivals.contains(id) || id.equals(brand);
  }

  boolean shows(String id) {
    return brand == null ? ranks(id) : brand.equals(id);
  }
}
