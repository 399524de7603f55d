package dev.molva.feed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.serde.Field;
import dev.molva.serde.Fields;
import dev.molva.serde.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes records of a table's rows, and undoes what spreadsheets do to ids, dates and labels. */
final class Table {
  private static final Set<String> CLOCK_NAMES = Set.of("time", "время");
  private static final Pattern WHOLE_WITH_POINT = Pattern.compile("(?<=^-?\\d{1,15})\\.0$");
  private static final Map<String, String> SIGNS =
      Map.of("-1", "negative", "0", "neutral", "1", "positive");
  private static final Map<String, String> BITS = Map.of("0", "negative", "1", "positive");

  private final Header header;
  private final Records records;
  private final int id;
  private final int label;
  private final int created;
  private final int updated;
  private final int clock;
  private final DateCells dates;
  private final Map<String, String> labels;
  private final @Nullable String source;

  /**
   * @param sample the first rows, which settle what a single row leaves open
   * @param from1904 whether days are numbered from 1904, as in some workbooks
   */
  Table(Header header, List<Row> sample, boolean from1904, FileSettings settings, Records records) {
    this.header = header;
    this.records = records;
    Fields fields = settings.fields();
    id = header.column(Field.ID, fields);
    label = header.column(Field.LABEL, fields);
    created = header.column(Field.CREATED_AT, fields);
    updated = header.column(Field.UPDATED_AT, fields);
    clock =
        IntStream.range(0, header.names().size())
            .filter(column -> CLOCK_NAMES.contains(Fields.fold(header.names().get(column))))
            .filter(column -> column != created)
            .findFirst()
            .orElse(-1);
    List<Row> data = sample.stream().filter(row -> row.line() > header.line()).toList();
    dates =
        new DateCells(
            fields.times().isOpen() ? cells(data, created < 0 ? clock : created) : List.of(),
            from1904);
    labels = settings.labels().isEmpty() ? scale(cells(data, label), records) : settings.labels();
    // Every table that numbers its own rows has the same ids.
    List<String> ids = cells(data, id);
    boolean numbered = !ids.isEmpty() && Set.of("0", "1").contains(whole(ids.get(0)));
    source = numbered ? records.shortName() : null;
    Fields.Found columns = Header.columns(header.names(), fields);
    fields.mapped().stream()
        .filter(field -> columns.value(field) == null)
        .forEach(field -> records.note("no column has the name given for " + field.key()));
  }

  private static List<String> cells(List<Row> rows, int column) {
    return rows.stream().map(row -> row.cell(column)).filter(cell -> !cell.isEmpty()).toList();
  }

  /** A lone 0 may be negative or neutral, so the other labels decide. */
  private static Map<String, String> scale(List<String> labels, Records records) {
    Set<String> used = labels.stream().map(Table::whole).collect(Collectors.toSet());
    if (used.contains("-1") && SIGNS.keySet().containsAll(used)) {
      return SIGNS;
    }
    if (used.equals(BITS.keySet())) {
      records.note("label 0 is read as negative and 1 as positive; --labels says otherwise");
      return BITS;
    }
    return Map.of();
  }

  /** A column with a gap in it comes out of a data frame as 12.0. */
  private static String whole(String cell) {
    return cell.endsWith(".0") ? WHOLE_WITH_POINT.matcher(cell).replaceFirst("") : cell;
  }

  void add(Row row) {
    List<String> names = header.names();
    if (row.line() <= header.line() || row.isBlank() || isHeaderAgain(row)) {
      return;
    }
    if (row.fault() != null) {
      records.fault(row.line(), row.fault());
    } else if (row.width() > names.size()) {
      String reason = "it has %d cells, but the table has %d columns; is a quote missing?";
      records.fault(
          row.line(),
          new BadRecordException(Code.MALFORMED, reason.formatted(row.width(), names.size())));
    } else {
      records.add(row.line(), record(row), source);
    }
  }

  /** As in files that were joined end to end. */
  private boolean isHeaderAgain(Row row) {
    return header.line() > 0 && header.names().size() > 1 && row.cells().equals(header.names());
  }

  /** A blank cell is a null, so that every row has the same names and so the same source. */
  private ObjectNode record(Row row) {
    ObjectNode record = Json.MAPPER.createObjectNode();
    for (int column = 0; column < header.names().size(); column++) {
      String name = header.names().get(column);
      if (!record.hasNonNull(name)) {
        record.put(name, row.cell(column).isBlank() ? null : value(row, column));
      }
    }
    if (created < 0 && DateCells.hasDate(row.cell(clock))) {
      record.put(Field.CREATED_AT.key(), dates.read(row.cell(clock), ""));
    }
    return record;
  }

  private String value(Row row, int column) {
    String cell = row.cell(column).strip();
    if (column == created || column == updated) {
      return dates.read(cell, column == created ? row.cell(clock).strip() : "");
    }
    if (column == label) {
      return labels.getOrDefault(whole(cell), cell);
    }
    return column == id ? whole(cell) : cell;
  }
}
