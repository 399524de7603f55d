package dev.molva.feed;

import dev.molva.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The posts on every visible sheet of an xlsx file that has a column of texts. */
final class Workbook {
  /** Sheets are streamed, but the texts that they refer to must be in memory together. */
  private static final long MOST_SHARED_TEXT_BYTES = 128L << 20;

  private static final int SAMPLE_ROWS = 1000;
  private static final String NOT_A_WORKBOOK =
      "it is not a whole xlsx workbook of the ordinary kind. Save a Strict or OpenDocument one as"
          + " xlsx or CSV, and unpack any other zip archive";

  /** How a workbook spells a character that XML cannot hold, such as a carriage return. */
  private static final Pattern ESCAPE = Pattern.compile("_x(00[0-9A-F]{2})_");

  private final FileSettings settings;
  private final Records records;

  private Workbook(FileSettings settings, Records records) {
    this.settings = settings;
    this.records = records;
  }

  static void read(InputStream bytes, FileSettings settings, Records records) throws IOException {
    // A zip file's index is at its end, and this may be a pipe.
    Path copy = Files.createTempFile("molva-", ".xlsx");
    try {
      try (OutputStream out = Files.newOutputStream(copy)) {
        bytes.transferTo(out);
      }
      new Workbook(settings, records).read(copy);
    } finally {
      Files.delete(copy);
    }
  }

  private void read(Path file) throws IOException {
    try (ReadableWorkbook book = open(file)) {
      List<Sheet> sheets = book.getSheets().filter(this::isWanted).toList();
      if (sheets.isEmpty()) {
        throw records.unreadable(
            "its sheets are " + book.getSheets().map(Sheet::getName).toList() + "; see --sheet");
      }
      List<String> passedOver = new ArrayList<>();
      for (Sheet sheet : sheets) {
        if (!read(sheet, book.isDate1904(), sheets.size() == 1)) {
          passedOver.add(sheet.getName());
        }
      }
      if (passedOver.size() == sheets.size()) {
        throw records.unreadable(Header.MISSING);
      }
      if (!passedOver.isEmpty()) {
        records.note("these sheets have no column of texts, and are not read: " + passedOver);
      }
    }
  }

  private ReadableWorkbook open(Path file) {
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().toLowerCase(Locale.ROOT).contains("sharedstrings")
            && IOUtils.skip(zip.getInputStream(entry), MOST_SHARED_TEXT_BYTES + 1)
                > MOST_SHARED_TEXT_BYTES) {
          throw records.unreadable(
              "it has over " + (MOST_SHARED_TEXT_BYTES >> 20) + " MiB of texts; save it as CSV");
        }
      }
      return new ReadableWorkbook(file.toFile(), new ReadingOptions(false, true));
    } catch (SetupException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw records.unreadable(NOT_A_WORKBOOK);
    }
  }

  private boolean isWanted(Sheet sheet) {
    String wanted = settings.sheet();
    return wanted.isEmpty()
        ? sheet.getVisibility() == SheetVisibility.VISIBLE
        : wanted.equalsIgnoreCase(sheet.getName()) || wanted.equals("" + (sheet.getIndex() + 1));
  }

  /** False if the sheet has something on it, but no posts. */
  private boolean read(Sheet sheet, boolean from1904, boolean only) throws IOException {
    try (Stream<org.dhatim.fastexcel.reader.Row> stream = sheet.openStream()) {
      Iterator<Row> rows = stream.map(Workbook::row).filter(row -> !row.isBlank()).iterator();
      List<Row> sample = new ArrayList<>();
      for (Row row; sample.size() < SAMPLE_ROWS && (row = next(rows)) != null; ) {
        sample.add(row);
      }
      Optional<Header> header = header(sample, only);
      if (header.isEmpty()) {
        return false;
      }
      Records own = records.sheet(sheet.getIndex(), sheet.getName());
      Table table = new Table(header.get(), sample, from1904, settings, own);
      sample.forEach(table::add);
      for (Row row = next(rows); row != null; row = next(rows)) {
        table.add(row);
      }
      return true;
    }
  }

  private Optional<Header> header(List<Row> sample, boolean only) {
    // A sheet's rows end at their last value, and a note may stand beside the table.
    int width = sample.stream().mapToInt(Row::width).max().orElse(0);
    List<Row> even =
        sample.stream()
            .map(
                row ->
                    new Row(
                        row.line(), IntStream.range(0, width).mapToObj(row::cell).toList(), null))
            .toList();
    return Header.find(even, true, settings)
        .or(() -> Optional.of(Header.given(List.of("text"))).filter(texts -> only && width <= 1));
  }

  /** The library's exceptions are of many kinds, and may quote a cell. */
  private @Nullable Row next(Iterator<Row> rows) {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (RuntimeException e) {
      throw records.unreadable(NOT_A_WORKBOOK);
    }
  }

  private static Row row(org.dhatim.fastexcel.reader.Row row) {
    return new Row(row.getRowNum(), row.stream().map(Workbook::text).toList(), null);
  }

  private static String text(@Nullable Cell cell) {
    if (cell == null || cell.getValue() == null || cell.getType() == CellType.ERROR) {
      return "";
    }
    if (cell.getValue() instanceof BigDecimal number) {
      // Past 15 digits a spreadsheet has lost some, and the exponent shows it.
      boolean exact = Math.abs(number.scale()) < 30 && number.precision() - number.scale() <= 15;
      return exact
          ? number.stripTrailingZeros().toPlainString()
          : String.format(Locale.ROOT, "%E", number.doubleValue());
    }
    return ESCAPE
        .matcher(cell.getValue().toString())
        .replaceAll(
            code -> Matcher.quoteReplacement("" + (char) Integer.parseInt(code.group(1), 16)))
        .replace("\r\n", "\n");
  }
}
