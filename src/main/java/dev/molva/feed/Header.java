package dev.molva.feed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.model.Label;
import dev.molva.serde.Field;
import dev.molva.serde.Fields;
import dev.molva.serde.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * The names of a table's columns.
 *
 * @param line where they stand, under any title; 0 if they are not in the file
 * @param known how many of them are a post's fields
 */
record Header(long line, List<String> names, int known) {
  static final String MISSING =
      "no column has a usual name for the text. Give its name with --field text=NAME, or all the"
          + " columns of a table with no header with --columns";

  private static final int LONGEST_TITLE_ROWS = 30;
  private static final int LONGEST_NAME = 100;
  private static final int MOST_WORDS = 3;
  private static final String COLUMN = "column ";

  static Header given(List<String> names) {
    return new Header(0, names, 0);
  }

  /**
   * @param sample the table's first rows that are not blank
   * @param table false if the file may as well be plain lines, one of which may look like a header
   */
  static Optional<Header> find(List<Row> sample, boolean table, FileSettings settings) {
    if (!settings.columns().isEmpty()) {
      List<String> names = settings.columns();
      return Optional.of(new Header(0, names, Math.min(commonWidth(sample), names.size())));
    }
    Header best = null;
    for (int i = 0; i < Math.min(sample.size(), LONGEST_TITLE_ROWS); i++) {
      Row row = sample.get(i);
      Fields.Found columns = columns(row.cells(), settings.fields());
      int known = (int) Arrays.stream(Field.values()).filter(f -> columns.value(f) != null).count();
      // One known name alone may be a post's first word, or a title.
      boolean fits =
          sample.size() > i + 1
              && commonWidth(sample.subList(i, sample.size())) == row.cells().size()
              && row.cells().stream().noneMatch(name -> name.split(" ").length > MOST_WORDS);
      boolean plausible = known > 1 || (i == 0 ? table || fits : table && fits && row.width() > 1);
      if (columns.value(Field.TEXT) != null && plausible && (best == null || known > best.known)) {
        best = new Header(row.line(), row.cells(), known);
      }
    }
    return Optional.ofNullable(best).or(() -> ofLabelledTexts(sample, table));
  }

  /** Labelled sets often have two columns and no header. */
  private static Optional<Header> ofLabelledTexts(List<Row> sample, boolean table) {
    List<Row> pairs = sample.stream().filter(row -> row.width() == 2).toList();
    for (List<String> names : List.of(List.of("text", "label"), List.of("label", "text"))) {
      int label = names.indexOf("label");
      long labelled = pairs.stream().filter(row -> isLabel(row.cell(label))).count();
      // A first pair with no label in it is a header of unknown names.
      if (labelled >= (table ? 1 : 2)
          && labelled * 3 >= sample.size() * 2L
          && isLabel(pairs.get(0).cell(label))) {
        return Optional.of(new Header(0, names, 1));
      }
    }
    return Optional.empty();
  }

  private static boolean isLabel(String cell) {
    return cell.matches("-?\\d(\\.0)?") || (!cell.contains(" ") && Label.named(cell).isPresent());
  }

  /** The number of cells in two thirds of the rows or more, or else 0. */
  static int commonWidth(List<Row> sample) {
    return sample.stream()
        .collect(Collectors.groupingBy(row -> row.cells().size(), Collectors.counting()))
        .entrySet()
        .stream()
        .filter(width -> width.getValue() * 3 >= sample.size() * 2L)
        .mapToInt(Map.Entry::getKey)
        .findFirst()
        .orElse(0);
  }

  /** Maps a record whose every value names its own column, such as "column 2". */
  static Fields.Found columns(List<String> names, Fields fields) {
    ObjectNode numbers = Json.MAPPER.createObjectNode();
    for (int column = names.size() - 1; column >= 0; column--) {
      if (names.get(column).length() <= LONGEST_NAME) {
        numbers.put(names.get(column), COLUMN + column);
      }
    }
    return fields.find(numbers);
  }

  /** -1 if the field has no column, or is joined from several. */
  int column(Field field, Fields fields) {
    JsonNode number = columns(names, fields).value(field);
    return number == null ? -1 : NumberUtils.toInt(number.asText().substring(COLUMN.length()), -1);
  }
}
