package dev.molva.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.scoring.Post;
import dev.molva.serde.Field;
import dev.molva.serde.Fields;
import dev.molva.serde.Times;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Отзывы\n\nID;Текст отзыва\n11;да, \"так\"\n;\n12;нет\n",
        "sep=;\r\nComment;exported on Monday\r\nid;text;\r\n11;\"да, \"\"так\"\"\";\r\n12;нет;",
        "Review ID , Review Text \n11.0, \"да, \"\"так\"\"\"\n12.0, нет",
        "id|text\n11|да, \"так\"\nid|text\n12|нет",
        "body\tid\r\r\nда, \"так\"\t11\r\r\nнет\t12\r\r\n"
      })
  void shouldReadATableAsPeopleSaveIt(String content) {
    Reading reading = read("a.csv", content);
    assertThat(reading.faults).isEmpty();
    assertThat(reading.posts).map(Post::key).containsExactly("tweet:11", "tweet:12");
    assertThat(reading.texts()).containsExactly("да, \"так\"", "нет");
  }

  @ParameterizedTest
  @ValueSource(chars = {',', ';', '\t'})
  void shouldReadBackWhateverAWriterQuotes(char delimiter) throws IOException {
    Random random = new Random(delimiter);
    List<String> texts = new ArrayList<>();
    StringBuilder file = new StringBuilder();
    try (CSVPrinter out = CSVFormat.EXCEL.builder().setDelimiter(delimiter).get().print(file)) {
      out.printRecord("id", "text", "author");
      for (int row = 0; row < 500; row++) {
        StringBuilder text = new StringBuilder("я");
        random.ints(random.nextInt(9), 0, 7).forEach(i -> text.append("\",;\n aб".charAt(i)));
        texts.add(text + ".");
        out.printRecord(10 + row, text + ".", "me");
      }
    }
    assertThat(read("a.csv", file.toString()).texts()).isEqualTo(texts);
  }

  @Test
  void shouldLoseOnlyTheRowOfAStrayQuoteOrComma() {
    Reading reading =
        read(
            "a.csv",
            "id,text\n11,\"open\n12,two\n13,\"a\nb\"\n14,c,d\n15,\n16,\"Six\" it is\n17,\"cut");
    assertThat(reading.texts()).containsExactly("two", "a\nb", "\"Six\" it is");
    assertThat(reading.faults)
        .satisfiesExactly(
            fault -> assertThat(fault).startsWith("2: a quote is not closed"),
            fault -> assertThat(fault).startsWith("6: it has 3 cells"),
            fault -> assertThat(fault).startsWith("7: \"text\" is missing"),
            fault -> assertThat(fault).startsWith("9: a quote is not closed"));
  }

  @Test
  void shouldReadLabelledTextsThatHaveNoHeaderAndNoQuoting() {
    Reading reading = read("a.txt", "\"So it opens  \t1\nDull, dull\u0085dull\t0\nand ends\"\t1\n");
    assertThat(reading.texts())
        .containsExactly("\"So it opens", "Dull, dull\u0085dull", "and ends\"");
    assertThat(reading.labels).containsExactly("positive", "negative", "positive");
    assertThat(reading.notes).singleElement().asString().contains("--labels");
    assertThat(read("a.csv", "label,text\n0,a\n-1,b").labels)
        .containsExactly("neutral", "negative");
    assertThat(read("a.csv", "label,text\n0,a\n2,b").labels).containsExactly("0", "2");
  }

  @Test
  void shouldFindLabelledTextsUnderATitle() {
    Reading reading = read("a.tsv", "Report\nGood\t1.0\t\nBad\t0.0\t\nFine\t1.0\t\n");
    assertThat(reading.texts()).endsWith("Good", "Bad", "Fine");
    assertThat(reading.labels).endsWith("positive", "negative", "positive");
  }

  @Test
  void shouldReadOneColumnWithItsCommas() {
    assertThat(read("a.csv", "Отзыв\nда, так\n\"нет,\nне так\"").texts())
        .containsExactly("да, так", "нет,\nне так");
  }

  @Test
  void shouldLearnTheOrderOfDatesFromTheColumnOrElseAsk() {
    assertThat(read("a.csv", "date,text\n1/3/2026,a\n1/13/26 2:05 PM,b").times())
        .containsExactly("2026-01-03T00:00:00Z", "2026-01-13T14:05:00Z");
    assertThat(
            read("a.csv", "Дата;Время;Текст\n01/03/2026;9:30;a\n13/03/2026;;b\n46082;0,5;c")
                .times())
        .containsExactly("2026-03-01T09:30:00Z", "2026-03-13T00:00:00Z", "2026-03-01T12:00:00Z");
    assertThat(read("a.csv", "time,text\n2026-03-01 09:30,a").times())
        .containsExactly("2026-03-01T09:30:00Z");
    assertThat(read("a.csv", "date,text\n01/03/2026,a").faults)
        .singleElement()
        .asString()
        .contains("2:", "01/03/", "--date-format");
  }

  @Test
  void shouldNotMergeRowsByIdsThatMeanNothing() {
    assertThat(read("a.csv", "id;text\n5,70306E+17;a\n5,70306E+17;b\nNULL;c\nNULL;d").posts)
        .map(Post::key)
        .hasSize(4)
        .doesNotHaveDuplicates();
    assertThat(read("march.csv", "id,text\n1,a").posts)
        .map(Post::key)
        .containsExactly("march.csv:1");
  }

  @Test
  void shouldTakeTheUsersWordOnColumns() {
    Fields fields =
        new Fields(Map.of(Field.TEXT, "Плюсы + Минусы", Field.BRAND, "Кто"), new Times(""));
    Reading joined =
        read(
            "Плюсы,Минусы\nбыстро,дорого\n,шумно".getBytes(UTF_8),
            new FileSettings(fields, null, null, null, "", "", List.of(), Map.of()));
    assertThat(joined.texts()).containsExactly("быстро\nдорого", "шумно");
    assertThat(joined.notes).singleElement().asString().contains("brand");

    List<String> columns = List.of("label", "", "text");
    Reading bare =
        read(
            "4;x;так, да\n0;y;нет".getBytes(UTF_8),
            new FileSettings(Fields.USUAL, null, null, null, "", "", columns, Map.of("4", "pos")));
    assertThat(bare.texts()).containsExactly("так, да", "нет");
    assertThat(bare.labels).containsExactly("pos", "0");
  }

  @Test
  void shouldReadEveryVisibleSheetThatHasTexts() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var book = new org.dhatim.fastexcel.Workbook(bytes, "test", null)) {
      book.newWorksheet("Сводка").value(0, 0, 42);
      for (String name : List.of("Март", "Черновик", "Апрель")) {
        Worksheet sheet = book.newWorksheet(name);
        sheet.setVisibilityState(
            name.equals("Черновик") ? VisibilityState.HIDDEN : VisibilityState.VISIBLE);
        sheet.value(0, 0, "Отзывы");
        List<String> header = List.of("ID", "Дата", "Текст", "Оценка");
        header.forEach(title -> sheet.value(2, 1 + header.indexOf(title), title));
        sheet.value(3, 1, 101);
        sheet.value(3, 2, LocalDateTime.parse("2026-03-01T09:30:00"));
        sheet.value(3, 3, name + "_x000D_\nда");
        sheet.value(3, 4, 4.5);
        sheet.value(5, 1, 5.70306133677760E17);
        sheet.value(5, 2, LocalDate.parse("2026-03-02"));
        sheet.value(5, 3, "нет");
        sheet.value(6, 1, 103);
      }
    }
    Reading reading = read(bytes.toByteArray(), Reading.NO_OPTIONS);
    assertThat(reading.texts()).containsExactly("Март\nда", "нет", "Апрель\nда", "нет");
    assertThat(reading.times()).startsWith("2026-03-01T09:30:00Z", "2026-03-02T00:00:00Z");
    assertThat(reading.posts.get(0)).extracting(Post::id, Post::rating).containsExactly("101", 4.5);
    assertThat(reading.posts.get(1).id()).isNotEqualTo(reading.posts.get(3).id());
    assertThat(reading.faults).hasSize(2).allMatch(fault -> fault.startsWith("7: \"text\""));
    assertThat(reading.notes).singleElement().asString().contains("Сводка");

    assertThat(read(bytes.toByteArray(), sheet("черновик")).texts()).startsWith("Черновик\nда");
    assertThatThrownBy(() -> read(bytes.toByteArray(), sheet("9"))).hasMessageContaining("Апрель");
  }

  private static FileSettings sheet(String name) {
    return new FileSettings(Fields.USUAL, null, null, null, name, "", List.of(), Map.of());
  }

  private Reading read(String name, String content) {
    return Reading.of(folder.resolve(name), content);
  }

  private Reading read(byte[] content, FileSettings settings) {
    return Reading.of(folder.resolve("table"), content, settings);
  }
}
