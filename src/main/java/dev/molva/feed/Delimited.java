package dev.molva.feed;

import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.feed.Lines.Line;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows of CSV or TSV. A stray quote costs its own row at most: the lines that it would have
 * swallowed are read again.
 */
final class Delimited {
  /** Well over the longest text, and so how far the end of a quote is looked for. */
  private static final int LONGEST_ROW = 1 << 19;

  private final Lines lines;
  private final char delimiter;
  private final CSVFormat format;

  /** The lines that the parser has taken for the current row. */
  private final List<Line> taken = new ArrayList<>();

  private int takenLength;
  private @Nullable Iterator<CSVRecord> parser;

  Delimited(Lines lines, char delimiter) {
    this.lines = lines;
    this.delimiter = delimiter;
    format =
        CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true).get();
  }

  /** Null at the end. */
  @Nullable Row next() throws IOException {
    taken.clear();
    takenLength = 0;
    if (parser == null) {
      parser = format.parse(new LineByLine()).iterator();
    }
    try {
      if (!parser.hasNext()) {
        return null;
      }
      List<String> cells = Arrays.asList(parser.next().values());
      if (!isRunOfUnquotedRows(cells.size())) {
        return row(cells);
      }
    } catch (UncheckedIOException e) {
      if (!(e.getCause() instanceof CSVException)) {
        throw e.getCause();
      }
    }
    return withoutQuoting();
  }

  /** Much TSV has no quoting, and there two texts' quotes may pair up by chance. */
  private boolean isRunOfUnquotedRows(int width) {
    return delimiter == '\t'
        && width > 1
        && taken.size() > 1
        && taken.stream()
            .allMatch(line -> StringUtils.countMatches(line.text(), '\t') == width - 1);
  }

  private Row withoutQuoting() {
    parser = null;
    Line first = taken.get(0);
    boolean unclosed = taken.size() > 1 || StringUtils.countMatches(first.text(), '"') % 2 == 1;
    while (taken.size() > 1) {
      lines.giveBack(taken.remove(taken.size() - 1));
    }
    if (unclosed && delimiter != '\t') {
      return new Row(
          first.number(),
          List.of(),
          new BadRecordException(
              Code.MALFORMED, "a quote is not closed, or not doubled in a cell"));
    }
    return row(
        Arrays.stream(StringUtils.splitPreserveAllTokens(first.text(), delimiter))
            .map(String::strip)
            .toList());
  }

  private Row row(List<String> cells) {
    return new Row(
        taken.get(0).number(),
        cells,
        taken.stream().map(Line::fault).filter(Objects::nonNull).findFirst().orElse(null));
  }

  /** Gives the parser no more than a line at once, so that {@link #taken} is exactly one row. */
  private final class LineByLine extends Reader {
    private String text = "";
    private int position;

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      if (position == text.length()) {
        Line line = takenLength > LONGEST_ROW ? null : lines.next();
        if (line == null) {
          return -1;
        }
        taken.add(line);
        text = line.text() + "\n";
        takenLength += text.length();
        position = 0;
      }
      int count = Math.min(length, text.length() - position);
      text.getChars(position, position + count, buffer, offset);
      position += count;
      return count;
    }

    @Override
    public void close() {}
  }
}
