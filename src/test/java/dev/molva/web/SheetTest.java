package dev.molva.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
  private static String sheet(Sheet.Separator separator, Object... cells) throws IOException {
    StringWriter out = new StringWriter();
    new Sheet(out, separator, List.of("a", "b")).row(cells);
    return out.toString();
  }

  private static String readBack(String text) throws IOException {
    String file = sheet(Sheet.Separator.COMMA, "key", text);
    return CSVParser.parse(file, CSVFormat.RFC4180).getRecords().get(1).get(1);
  }

  @Test
  void shouldWriteNumbersAsEachKindOfSpreadsheetReadsThem() throws IOException {
    assertThat(sheet(Sheet.Separator.COMMA, -2.0 / 3, 1000L, 1e-5))
        .isEqualTo("\uFEFFa,b\r\n-0.666667,1000,0.00001\r\n");
    assertThat(sheet(Sheet.Separator.SEMICOLON, -0.5, "да; нет")).endsWith("-0,5;\"да; нет\"\r\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+7 раз", "-5", "@vtb привет", " =1", "\tтекст", "＝1"})
  void shouldMarkTextThatCouldBeAFormula(String text) throws IOException {
    assertThat(readBack(text)).isEqualTo("'" + text);
  }

  @Test
  void shouldKeepOrdinaryTextAsItIs() throws IOException {
    String text = "Привет, @vtb: \"Т-Банк\" - 2+2=4;\nвторая строка 😡";
    assertThat(readBack(text)).isEqualTo(text);
  }

  @Test
  void shouldStartNoFormulaEvenIfReadWithTheWrongSeparator() throws IOException {
    Random random = new Random(1);
    String alphabet = "=+-@,;\t\r\n\" a";
    for (int round = 0; round < 2000; round++) {
      StringBuilder text = new StringBuilder();
      random.ints(6, 0, alphabet.length()).forEach(i -> text.append(alphabet.charAt(i)));
      for (Sheet.Separator separator : Sheet.Separator.values()) {
        assertThat(sheet(separator, "key", text)).doesNotContainPattern("[,;\t\r\n]\"*[-=+@]");
      }
    }
  }
}
