package dev.molva.lexicon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molva.Resources;
import dev.molva.Texts;
import dev.molva.morph.Lemmatizer;
import dev.molva.text.Tokenizer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoCalTest {
  private static final Lemmatizer LEMMATIZER = new Lemmatizer();
  private static final Lexicon BUNDLED = Lexicon.bundled();
  private static final Lexicon SMALL =
      new Lexicon(
          "good\t3\ngreat\t4\nexcellent\t5\nbad\t-3\nterrible\t-5\nhate\t-4\nproblem\t-2\n"
              + "хороший\t3\nплохой\t-3\nужасный\t-3\nне работать\t-3\nнадёжный\t2",
          Resources.read("lexicons/en/modifiers.tsv")
              + Resources.read("lexicons/ru/modifiers.tsv"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      really very good                           | 4.2
      not good                                   | -1.5
      not very good                              | -0.6
      really not good                            | -1.8
      not excellent                              | 1
      not terrible                               | 0
      The service is BAD!                        | -18
      The food is good but the service is bad.   | -3
      Good food, good wine, good staff.          | 1.8333
      The food is great. The wine would be good. | 2
      I hate it. It is a huge problem.           | -5.25
      Is it good?                                | 0
      It is a "good" bank.                       | 0
      A 15" screen is good                       | 3
      barely good                                | -2.25
      очень хороший                              | 3.75
      никогда не был хорошим                     | -1.5
      не плохой                                  | 0
      Банк хороший, но приложение ужасное!       | -6
      опять не работает                          | -4.5
      надежного                                  | 2
      просто банк                                | 0
      """)
  void shouldFollowTheRules(String text, double expected) {
    assertThat(score(SMALL, text).score()).isCloseTo(expected, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource({
    "спасибо))), 1",
    "опять(((, -1",
    "(см. выше), 0",
    "@love, 0",
    "счастья, 1",
    "ну 😡, -1",
    "a rip off, -1"
  })
  void shouldGetTheSignWithTheBundledLexicon(String text, double sign) {
    assertThat(Math.signum(score(BUNDLED, text).score())).isEqualTo(sign);
  }

  @Test
  void shouldCountOffsetsInCodePoints() {
    assertThat(score(SMALL, "🦊🦊 не работает").terms())
        .containsExactly(new SoCal.Term("не работать", 3, 14, -4.5));
  }

  @Property(seed = "1")
  void shouldPointAtItsTerms(@ForAll("texts") String text) {
    int[] points = text.codePoints().toArray();
    for (SoCal.Term term : score(SMALL, text).terms()) {
      assertThat(new String(points, term.start(), term.end() - term.start()))
          .contains(term.lemma().substring(0, 4));
    }
  }

  @Provide
  Arbitrary<String> texts() {
    return Texts.awkward();
  }

  private static SoCal.Result score(Lexicon lexicon, String text) {
    return SoCal.score(lexicon, text, LEMMATIZER.analyze(text, Tokenizer.tokenize(text)));
  }
}
