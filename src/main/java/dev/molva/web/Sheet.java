package dev.molva.web;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** A CSV file that a spreadsheet opens with the right letters, and with no text as a formula. */
final class Sheet {
  /** Where the decimal mark is a comma, as in Russian, spreadsheets expect semicolons. */
  enum Separator {
    COMMA(',', '.'),
    SEMICOLON(';', ',');

    private final char delimiter;
    private final char decimalMark;

    Separator(char delimiter, char decimalMark) {
      this.delimiter = delimiter;
      this.decimalMark = decimalMark;
    }
  }

  /**
   * The places where a formula could begin. A spreadsheet that expects another separator ignores
   * the quotes, and starts a cell after any separator or line break inside the text.
   */
  private static final Pattern FORMULA =
      Pattern.compile("^(?=[\\t\\r]|[\\s\\h\"]*+[-=+@－＝＋＠])|(?<=[,;\\t\\r\\n])(?=\"*+[-=+@－＝＋＠])");

  private final CSVPrinter printer;
  private final Separator separator;

  Sheet(Writer out, Separator separator, List<String> columns) throws IOException {
    this.separator = separator;
    // Without the byte order mark, Excel reads the file in the system's legacy code page.
    out.write('\uFEFF');
    printer =
        new CSVPrinter(out, CSVFormat.RFC4180.builder().setDelimiter(separator.delimiter).get());
    printer.printRecord(columns);
  }

  /** A number stays a number, and anything else is text. */
  void row(Object... cells) throws IOException {
    for (Object cell : cells) {
      printer.print(
          cell instanceof Number number
              ? digits(number)
              : FORMULA.matcher(cell.toString()).replaceAll("'"));
    }
    printer.println();
  }

  private String digits(Number number) {
    return new BigDecimal(number.toString())
        .setScale(6, RoundingMode.HALF_EVEN)
        .stripTrailingZeros()
        .toPlainString()
        .replace('.', separator.decimalMark);
  }
}
