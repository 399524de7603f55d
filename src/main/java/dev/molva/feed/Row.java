package dev.molva.feed;

import dev.molva.BadRecordException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's row.
 *
 * @param line where it starts
 * @param fault why it could not be read, if it could not
 */
record Row(long line, List<String> cells, @Nullable BadRecordException fault) {

  /** Empty beyond the row's end, and for a column of -1. */
  String cell(int column) {
    return column >= 0 && column < cells.size() ? cells.get(column) : "";
  }

  /** Up to its last cell that is not blank. */
  int width() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  boolean isBlank() {
    return fault == null && width() == 0;
  }
}
