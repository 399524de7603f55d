package dev.molva.lexicon;

import static dev.molva.lexicon.Fixtures.BUNDLED;
import static dev.molva.lexicon.Fixtures.lexicon;
import static dev.molva.lexicon.Fixtures.score;
import static dev.molva.lexicon.Fixtures.table;
import static dev.molva.lexicon.Fixtures.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import dev.molva.Texts;
import dev.molva.morph.Pos;
import dev.molva.morph.Word;
import dev.molva.text.Token;
import dev.molva.text.Tokenizer;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LexiconTest {
  private static final Lexicon SMALL = lexicon("плохо:-3", "хороший:3", "не * банк:-2");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      спасибо)))                            |  1
      опять(((                              | -1
      (см. выше)                            |  0
      @love                                 |  0
      счастья                               |  1
      ну 😡                                 | -1
      a rip off                             | -1
      Добрый день                           |  0
      Мне навязали страховку                | -1
      Банк снизил ставки по ипотеке         |  1
      Банк снизил ставки по вкладам         | -1
      Чистая прибыль банка за год упала     | -1
      Проблем со связью нет                 |  1
      Связи в метро нет                     | -1
      The soup was bland and overpriced     | -1
      A gripping, well-acted film           |  1
      """)
  void shouldGetTheSignWithTheBundledLexicon(String text, double sign) {
    assertThat(Math.signum(score(BUNDLED, text).soCal())).isEqualTo(sign);
  }

  @ParameterizedTest
  @CsvSource({"ru, 3000", "en, 2000"})
  void shouldBundleGradedEntriesWithNoRepeats(String language, int least) {
    List<Table.Row> rows = Table.bundled(language + "/terms.tsv").rows();
    assertThat(rows.stream().map(row -> row.column(0)).distinct()).hasSameSizeAs(rows);
    assertThat(rows.stream().filter(row -> Lexicon.value(row, 1) != 0)).hasSizeGreaterThan(least);
    assertThat(rows).allMatch(row -> Math.abs(Lexicon.value(row, 1)) <= 5);
  }

  @Test
  void shouldLetOwnEntriesAddOverrideAndRemove() {
    Table own =
        table("Зелёный:4", "хороший:-1", "ужасный:0", "архи:intensifier:1", "❤️:1", "#топчег:2");
    Lexicon lexicon = Lexicon.of(true, List.of(own), SentiStrength.Options.DEFAULT);
    assertThat(score(lexicon, "архи зеленый, хорошая, ужасная, отличная ❤ #топчег").terms())
        .extracting(Term::value)
        .containsExactly(8.0, -1.5, 5.0, 1.0, 2.0);
  }

  @ParameterizedTest
  @CsvSource({"VERB, 1, -2", "NOUN, 1, -4", "ADJ, 1, 0", "ADJ, 0.5, -4"})
  void shouldLookAWordUpUnderItsPartOfSpeech(Pos pos, float confidence, double expected) {
    Token token = Tokenizer.tokenize("пропасть").get(0);
    Word word = new Word(token, List.of("пропасть"), pos, "", confidence, true);
    List<Lexicon.Hit> hits = lexicon("пропасть:-2:verb", "пропасть:-4:noun").hits(List.of(word));
    assertThat(hits.stream().mapToDouble(Lexicon.Hit::value).sum()).isEqualTo(expected);
  }

  @Test
  void shouldPreferPhrasesToWordsAndWordsToStems() {
    Lexicon lexicon = lexicon("ab*:1", "abcd*:2", "abcde:3", "abcde x|y:4");
    assertThat(lexicon.hits(words("abx abcdz abce abcde abcde y ac")))
        .containsExactly(
            new Lexicon.Hit(0, 1, 1),
            new Lexicon.Hit(1, 2, 2),
            new Lexicon.Hit(2, 3, 1),
            new Lexicon.Hit(3, 4, 3),
            new Lexicon.Hit(4, 6, 4));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ой ой\t-2.5\tnoun,adj\n",
        "ои\u0306 ой\t-2.5E+00",
        "\uFEFFterm\tscore\r\n\r\nой\u00A0 ой \t −2,5\t\t\r\n",
        "Слово;Оценка\n\"ой ой\";-2,5;\n;;\n",
        "#note\n\"ой ой\",\"-2,5\",\"noun,adj\"\n",
        "\"ой ой\"\t\"-2.5\"\t\"noun, adj\"\t\n"
      })
  void shouldReadAFileAsSpreadsheetsSaveIt(String content, @TempDir Path folder)
      throws IOException {
    Table own = Table.read(Files.writeString(folder.resolve("own.csv"), content));
    assertThat(Lexicon.of(false, List.of(own), SentiStrength.Options.DEFAULT).hits(words("ой ой")))
        .containsExactly(new Lexicon.Hit(0, 2, -2.5));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '>',
      textBlock =
          """
      bad -3                  > two columns
      bad:minus               > a score such as -3
      bad:NaN                 > a score such as -3
      bad:1000                > from -100 to 100
      bad:-3:adjective        > not adjective
      very:intensifier        > column 3
      * bad:-3                > a word on each side
      very bad*:-3            > a whole entry
      a b c d e f g h i j k:1 > 10 words
      """)
  void shouldNameTheLineOfABadEntry(String entry, String reason) {
    assertThatThrownBy(() -> lexicon("good:3", entry))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("own.tsv, line 2", reason);
  }

  @Test
  void shouldRefuseAnotherEncodingAndAnEmptyFile(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("a.tsv"), "ой\t1", Charset.forName("cp1251"));
    assertThatThrownBy(() -> Table.read(file)).hasMessageContaining("UTF-8");
    Files.writeString(file, "term\tscore\n");
    assertThatThrownBy(() -> Table.read(file)).hasMessageContaining("no entries");
  }

  @Property(seed = "1")
  void shouldPointAtItsTerms(@ForAll("texts") String text) {
    List<Token> tokens = Tokenizer.tokenize(text);
    Set<Integer> starts =
        tokens.stream().map(t -> text.codePointCount(0, t.start())).collect(Collectors.toSet());
    Set<Integer> ends =
        tokens.stream().map(t -> text.codePointCount(0, t.end())).collect(Collectors.toSet());
    LexiconScores scores = score(BUNDLED, text);
    assertThat(Stream.concat(scores.terms().stream(), scores.sentiStrength().terms().stream()))
        .allMatch(term -> starts.contains(term.start()) && ends.contains(term.end()));
    assertThat(scores.sentiStrength().positive()).isBetween(1, 5);
    assertThat(scores.sentiStrength().negative()).isBetween(-5, -1);
    assertThat(Explanation.of(BUNDLED, text, words(text))).contains("SentiStrength");

    int[] points = text.codePoints().toArray();
    for (Term term : score(SMALL, text).terms()) {
      if (term.lemma().matches("плохо|хороший")) {
        String marked = new String(points, term.start(), term.end() - term.start());
        assertThat(words(marked).get(0).lemma()).startsWith(term.lemma().substring(0, 4));
      }
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Texts.awkward();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "о",
        "ly",
        "problem ",
        "очень ужасно ",
        "very good ",
        "не ",
        "\"прибыль\" ",
        "😡"
      })
  void shouldScoreALongRunOfOneThing(String piece) {
    String text = piece.repeat(200_000 / Math.max(1, piece.length()));
    assertThat(score(BUNDLED, text).soCal()).isFinite();
  }
}
