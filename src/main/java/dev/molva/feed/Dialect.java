package dev.molva.feed;

import dev.molva.feed.FileSettings.Format;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The delimiter and the header of a table in a text file, worked out from the file's start. */
record Dialect(char delimiter, Table table) {
  /** For a table of one column, whose texts may have any of the others in them. */
  private static final char NO_DELIMITER = '\u001f';

  private static final List<Character> DELIMITERS = List.of('\t', ';', ',', '|', NO_DELIMITER);
  private static final int ROWS_FOR_HEADER = 100;

  /**
   * Empty for plain lines.
   *
   * @param known whether the file's name or the user says that it is a table
   */
  static Optional<Dialect> of(String head, boolean known, FileSettings settings, Records records)
      throws IOException {
    List<Character> delimiters =
        settings.delimiter() != null
            ? List.of(settings.delimiter())
            : settings.format() == Format.TSV ? List.of('\t') : DELIMITERS;
    boolean table = known || settings.delimiter() != null || !settings.columns().isEmpty();
    Header best = null;
    char chosen = NO_DELIMITER;
    boolean columns = false;
    for (char delimiter : delimiters) {
      List<Row> sample = sample(head, delimiter, ROWS_FOR_HEADER);
      Header header = Header.find(sample, table, settings).orElse(null);
      if (header != null && header.names().size() == 1 && delimiters.size() > 1) {
        header = delimiter == NO_DELIMITER ? header : null;
      }
      if (header != null && (best == null || header.known() > best.known())) {
        best = header;
        chosen = delimiter;
      }
      columns |= hasColumns(head, sample, delimiter, table);
    }
    if (best == null && columns) {
      throw records.unreadable(Header.MISSING + ", or else --file-format lines");
    }
    if (best == null && !table) {
      return Optional.empty();
    }
    Header header = best == null ? Header.given(List.of("text")) : best;
    List<Row> sample = sample(head, chosen, Integer.MAX_VALUE);
    return Optional.of(new Dialect(chosen, new Table(header, sample, false, settings, records)));
  }

  /** Prose has commas too, but in no steady number, and with a space after each. */
  private static boolean hasColumns(String head, List<Row> sample, char delimiter, boolean table) {
    long tight =
        Pattern.compile(Pattern.quote("" + delimiter) + "\\S").matcher(head).results().count();
    return Header.commonWidth(sample) > 1
        && (table || sample.size() > 1)
        && tight * 3 >= head.lines().filter(line -> line.indexOf(delimiter) >= 0).count() * 2;
  }

  private static List<Row> sample(String head, char delimiter, int most) throws IOException {
    Delimited rows = new Delimited(new Lines(new StringReader(head)), delimiter);
    List<Row> sample = new ArrayList<>();
    for (Row row = rows.next(); row != null && sample.size() < most; row = rows.next()) {
      if (row.width() > 0) {
        sample.add(row);
      }
    }
    return sample;
  }

  void read(Lines lines) throws IOException {
    Delimited rows = new Delimited(lines, delimiter);
    for (Row row = rows.next(); row != null; row = rows.next()) {
      table.add(row);
    }
  }
}
