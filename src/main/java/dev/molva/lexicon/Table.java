package dev.molva.lexicon;

import dev.molva.Resources;
import dev.molva.SetupException;
import dev.molva.Utf8File;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringTokenizer;

/**
 * A word list: an entry on each line, in columns. Tabs part them, or in a spreadsheet's export
 * semicolons or commas.
 *
 * @param name for messages
 */
public record Table(String name, String text) {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
  private static final Set<String> HEADINGS =
      Set.of("score", "value", "weight", "polarity", "topic", "оценка", "вес", "балл", "тема");

  static Table bundled(String name) {
    return new Table(name, Resources.read("lexicons/" + name));
  }

  public static Table read(Path file) {
    String text = Normalizer.normalize(Utf8File.read(file), Normalizer.Form.NFC);
    Table table = new Table(file.toString(), text);
    if (table.rows().isEmpty()) {
      throw new SetupException(file + " has no entries");
    }
    return table;
  }

  /** A line's three columns, of which the last may be empty. */
  record Row(String table, int line, List<String> columns) {
    String column(int index) {
      return columns.get(index);
    }

    OptionalDouble number(int index) {
      String number = column(index).replace(',', '.').replace('−', '-');
      return NUMBER.matcher(number).matches()
          ? OptionalDouble.of(Double.parseDouble(number))
          : OptionalDouble.empty();
    }

    SetupException invalid(String reason) {
      return new SetupException(table + ", line " + line + ": " + reason);
    }
  }

  /** All but blank lines, comments and a heading. */
  List<Row> rows() {
    List<Row> rows = new ArrayList<>();
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      if (StringUtils.containsOnly(line, " \t;,\"") || isComment(line)) {
        continue;
      }
      Row row = new Row(name, number, columns(line));
      if (row.column(0).isEmpty() || row.column(1).isEmpty()) {
        throw row.invalid("expected two columns, with a tab between them");
      }
      if (!rows.isEmpty() || !HEADINGS.contains(row.column(1).toLowerCase(Locale.ROOT))) {
        rows.add(row);
      }
    }
    return rows;
  }

  /** An entry may be a hashtag. */
  private static boolean isComment(String line) {
    return line.startsWith("# ")
        || (line.startsWith("#") && !StringUtils.containsAny(line, "\t;,"));
  }

  /** Two columns, then whatever follows them as a third. */
  private static List<String> columns(String line) {
    char separator = line.indexOf('\t') >= 0 ? '\t' : line.indexOf(';') >= 0 ? ';' : ',';
    String[] cells =
        new StringTokenizer(line.replace('\u00A0', ' '), separator, '"')
            .setIgnoreEmptyTokens(false)
            .getTokenArray();
    String rest = cells.length > 2 ? StringUtils.join(cells, ' ', 2, cells.length) : "";
    return List.of(cells[0].strip(), cells.length > 1 ? cells[1].strip() : "", rest.strip());
  }
}
