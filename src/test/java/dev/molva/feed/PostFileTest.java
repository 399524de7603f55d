package dev.molva.feed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.molva.Mutator;
import dev.molva.SetupException;
import dev.molva.scoring.Post;
import dev.molva.serde.Fields;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostFileTest {
  static final List<String> SAMPLES =
      List.of(
          "twitter-v1.jsonl",
          "twitter-v2.jsonl",
          "telegram-export.json",
          "excel-ru-utf8.csv",
          "excel-ru-cp1251.csv",
          "play-store-reviews.csv");
  private static final String MESSY = "\uFEFF{\"text\":\"да\"}\r\n\r\n  \n{\"text\":\"нет\"}";

  @TempDir Path folder;

  @ParameterizedTest
  @FieldSource("SAMPLES")
  void shouldGiveTheCleanPostsWhateverTheFormOrTheName(String name) throws IOException {
    Reading clean = read("clean.jsonl", sample("clean.jsonl"));
    assertThat(clean.posts).hasSize(3);
    for (Reading reading : List.of(read(name, sample(name)), read("x", gzip(sample(name))))) {
      assertThat(reading.faults).isEmpty();
      assertThat(reading.posts)
          .usingRecursiveFieldByFieldElementComparatorOnFields("id", "createdAt", "text")
          .isEqualTo(clean.posts);
    }
  }

  @ParameterizedTest
  @FieldSource("SAMPLES")
  void shouldReadReportOrRefuseAnyMutation(String name) throws IOException {
    Mutator mutator = new Mutator(name.hashCode());
    int read = 0;
    for (int i = 0; i < 60; i++) {
      try {
        read += read(name, mutator.mutate(sample(name))).posts.size();
      } catch (SetupException e) {
        assertThat(e).hasMessageStartingWith("Cannot read").hasMessageNotContaining("Сбер");
      }
    }
    assertThat(read).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1251", "KOI8-R", "IBM866"})
  void shouldKnowATablesEncoding(String encoding) {
    List<String> texts =
        List.of("Я опять не могу войти в приложение", "Спасибо, все решили быстро");
    String table = "id;текст\n11;" + texts.get(0) + "\n12;" + texts.get(1);
    assertThat(read("a.csv", table.getBytes(Charset.forName(encoding))).texts()).isEqualTo(texts);
  }

  @Test
  void shouldReportBytesOfAnotherEncodingInJsonAndKeepTheOtherLines() {
    String mixed = "{\"text\":\"\u00e4\u00e0\"}\n" + new String(MESSY.getBytes(UTF_8), ISO_8859_1);
    Reading reading = read("a.jsonl", mixed.getBytes(ISO_8859_1));
    assertThat(reading.faults).singleElement().asString().startsWith("1:").contains("--encoding");
    assertThat(reading.texts()).containsExactly("да", "нет");
  }

  @Test
  void shouldGiveIdsThatDependOnTheFilesContentAndTheLine() {
    assertThat(read("a", MESSY).posts)
        .as("as 0.1.0 gave them, so that a file sent again still counts once")
        .map(Post::id)
        .containsExactly("159b8c02c9c108a6:1", "159b8c02c9c108a6:4");
    assertThat(read("a", MESSY + " ").posts.get(0).id()).isNotEqualTo("159b8c02c9c108a6:1");
    assertThat(read("a", "[{\"text\":\"да\"},{\"text\":\"да\"}]").posts)
        .map(Post::id)
        .hasSize(2)
        .doesNotHaveDuplicates();
  }

  @Test
  void shouldNotMergeEqualIdsOfTwoChats() throws IOException {
    String chat = new String(sample("telegram-export.json"), UTF_8);
    Post one = read("result.json", chat).posts.get(0);
    Post other = read("result.json", chat.replace("\"id\": 1,", "\"id\": 2,")).posts.get(0);
    assertThat(other.id()).isEqualTo(one.id());
    assertThat(other.key()).isNotEqualTo(one.key());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[{'text':'да'},{'text':'нет'}]",
        "\uFEFF[\n{'text':'да'},\n{'text':'нет'}\n]",
        "[\n{'text':'да'}\n,{'text':'нет'},\n]",
        "['да', 'нет']",
        "{\n 'text': 'да'\n}\n{\n 'comments': [{'text':'x'}],\n 'text': 'нет'\n}",
        "{'reviews':[\n{'body':'да'},\n{'body':'нет'}\n], 'total': 2}",
        "{'meta':{'result_count':0}}\n{'items':[{'text':'да'}]}\n{'text':'нет'}",
        "да\r\rнет\r",
        "text\nда\nнет"
      })
  void shouldTellTheFormFromTheContent(String content) {
    Reading reading = read("posts", content.replace('\'', '"'));
    assertThat(reading.texts()).containsExactly("да", "нет");
    assertThat(reading.faults).isEmpty();
  }

  @Test
  void shouldTakeProseForPlainLines() {
    List<String> lines =
        List.of(
            "[id1|Иван], привет",
            "Отзыв",
            "Да, плохо",
            "\"Нет, хорошо",
            "Ну,\u0085ладно",
            "1,5 часа");
    assertThat(read("a.txt", String.join("\n", lines)).texts()).isEqualTo(lines);
    for (String only : List.of("Отзыв", "Отзыв, конечно, плохой", "Плохо, 1")) {
      assertThat(read("a.txt", only).texts()).containsExactly(only);
    }
  }

  @Test
  void shouldNotMistakeAPostForAPage() {
    Reading reading =
        read(
            "a", "{'id':1,'deleted':true,'items':[{}]}\n{'id':2,'comments':[]}".replace('\'', '"'));
    assertThat(reading.posts).map(Post::deleted).containsExactly(true);
    assertThat(reading.faults).singleElement().asString().startsWith("2:");
  }

  @Test
  void shouldFindAListWhereTheUserSays() {
    FileSettings settings =
        new FileSettings(Fields.USUAL, null, null, null, "", "response.wall", List.of(), Map.of());
    for (String gap : List.of("", "\n")) {
      String json = "{" + gap + "\"response\":{\"wall\":[{\"text\":\"да\"}]}}";
      assertThat(Reading.of(folder.resolve("a"), json.getBytes(UTF_8), settings).texts())
          .containsExactly("да");
    }
  }

  @Test
  void shouldStreamADocumentLongerThanAnyRecord() {
    String message = "{\"id\":5,\"type\":\"message\",\"date\":\"2026-03-01\",\"text\":\"%s\"},";
    String chat =
        "{\"id\":7,\"messages\":[" + message.formatted("я".repeat(9000)).repeat(600) + "]}";
    Reading reading = read("result.json", chat);
    assertThat(reading.posts).hasSize(600).map(Post::source).containsOnly("telegram/7");
  }

  @Test
  void shouldKeepWhatCameBeforeADocumentBreaksOff() {
    Reading reading =
        read("a.json", "{\"posts\": [\n{\"text\":\"да\"},\n{\"id\":2},\n{\"text\":\"се");
    assertThat(reading.texts()).containsExactly("да");
    assertThat(reading.faults)
        .satisfiesExactly(
            fault -> assertThat(fault).startsWith("3: \"text\" is missing"),
            fault -> assertThat(fault).startsWith("4:").endsWith("the rest is not read"));
  }

  @Test
  void shouldRefuseAHugeOrADeepLineAndGoOn() {
    String huge = "{\"text\":\"" + "x".repeat(Lines.LONGEST) + "\"}";
    String deep = "{\"a\":".repeat(65) + 1 + "}".repeat(65);
    Reading reading = read("a.jsonl", String.join("\n", huge, deep, "oops", MESSY));
    assertThat(reading.texts()).containsExactly("да", "нет");
    assertThat(reading.faults)
        .satisfiesExactly(
            fault -> assertThat(fault).startsWith("1: the line is over"),
            fault -> assertThat(fault).startsWith("2: JSON nested over 64"),
            fault -> assertThat(fault).startsWith("3: not valid UTF-8 JSON"));
  }

  @ParameterizedTest
  @CsvSource({
    "'<?xml version=\"1.0\"?><posts/>', none of them",
    "'PK\3\4 and no more', not a whole xlsx",
    "'\u00d0\u00cf\u0011\u00e0', save it as .xlsx",
    "'key,words\n1,good\n2,so bad\n3,fine', --field text=NAME"
  })
  void shouldNameWhatItCannotRead(String content, String cause) {
    assertThatThrownBy(() -> read("a", content.getBytes(ISO_8859_1)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void shouldReportAnArchiveThatIsCutShort() {
    assertThatThrownBy(() -> read("a", Arrays.copyOf(gzip(MESSY.getBytes(UTF_8)), 25)))
        .isInstanceOf(SetupException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|{\"text\":\"да\"}|false",
        "''|{\"text\":\"да\"}|true",
        "id,text|7,да|false",
        "''|да|false"
      })
  void shouldPassOnEachLineOfAPipeAsItComes(String header, String line, boolean zipped)
      throws IOException {
    InputStream stdin = System.in;
    Reading reading = new Reading(Reading.NO_OPTIONS);
    CompletableFuture<Reading> done;
    try (PipedOutputStream pipe = new PipedOutputStream()) {
      System.setIn(new PipedInputStream(pipe));
      done = CompletableFuture.supplyAsync(() -> reading.read("-"));
      for (int sent = 1; sent <= 3; sent++) {
        byte[] bytes = ((sent == 1 ? header + "\n" : "") + line + "\n").getBytes(UTF_8);
        pipe.write(zipped ? gzip(bytes) : bytes);
        pipe.flush();
        int expected = sent;
        await().atMost(Duration.ofMinutes(1)).until(() -> reading.posts.size() == expected);
      }
    } finally {
      System.setIn(stdin);
    }
    assertThat(done.join().texts()).containsExactly("да", "да", "да");
  }

  private Reading read(String name, String content) {
    return Reading.of(folder.resolve(name), content);
  }

  private Reading read(String name, byte[] content) {
    return Reading.of(folder.resolve(name), content, Reading.NO_OPTIONS);
  }

  private static byte[] sample(String name) throws IOException {
    return IOUtils.resourceToByteArray("/inputs/" + name);
  }

  private static byte[] gzip(byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
