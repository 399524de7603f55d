package dev.molva.lexicon;

import static dev.molva.lexicon.Fixtures.lexicon;
import static dev.molva.lexicon.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoCalTest {
  private static final Lexicon ENGLISH =
      lexicon(
          "good:3:adj",
          "great:4:adj",
          "excellent:5:adj",
          "bad:-3:adj",
          "terrible:-5:adj",
          "hate:-4:verb",
          "problem:-2:noun",
          "too:-3:adv",
          "nice:2:adj",
          "huge:1:adj",
          "let * down:-3:verb");
  private static final Lexicon RUSSIAN =
      lexicon(
          "хороший:3:adj",
          "плохой:-3:adj",
          "ужасный:-3:adj",
          "надёжный:2:adj",
          "удобно:3",
          "ужасно:-5",
          "сбой:-3:noun",
          "победа:2:noun",
          "нравиться:3:verb",
          "не * работать:-3",
          "прибыль|выручка * * вырасти:2");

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
      It is too good.                            | -2.25
      Is it good?                                | 0
      It is a "good" bank.                       | 0
      barely good                                | -2.25
      A 15" screen is good                       | 3
      VERY good                                  | 4.2
      It is not a good phone                     | -1.5
      Not good, not good                         | -1.5
      although it is good                        | 1.5
      It is great. I would hate it.              | 4
      Have you seen the terrible service?        | -7.5
      I hate it very much                        | -7.2
      no battery problem, great                  | 4
      It is nicer                                | 1
      It is the nicest                           | 4
      Nicest                                     | 0
      It runs excellently                        | 5
      They let me down                           | -4.5
      They never let me down, great              | 4
      """)
  void shouldFollowTheRulesInEnglish(String text, double expected) {
    assertThat(score(ENGLISH, text).soCal()).isCloseTo(expected, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      очень хороший                              | 3.75
      не хороший                                 | -1.5
      не плохой                                  | 0
      Банк хороший, но приложение ужасное!       | -6
      никогда не был хорошим                     | -1.5
      надежного                                  | 2
      просто банк                                | 0
      ужасно удобно                              | 4.5
      ужасно, удобно                             | -2.25
      нравится очень                             | 3.75
      если банк хороший                          | 0
      мне нравилось бы                           | 0
      это «хороший» банк                         | 0
      сбоев нет                                  | 0
      ничего не работает                         | -4.5
      карта не будет работать                    | -4.5
      не знаю как работать                       | 0
      Карта не работает?                         | 0
      Почему не работает карта?                  | -4.5
      Прибыль «Мегафона» за год выросла          | 2
      Выручка резко выросла                      | 2.6
      Прибыль не выросла                         | -3
      Прибыль та же, а цена выросла              | 0
      Купил билет на Победу                      | 0
      Хороший банк? 👍                           | 1.5
      """)
  void shouldFollowTheRulesInRussian(String text, double expected) {
    assertThat(score(RUSSIAN, text).soCal()).isCloseTo(expected, within(1e-4));
  }

  @Test
  void shouldCountOffsetsInCodePoints() {
    assertThat(score(RUSSIAN, "🦊🦊 не работает").terms())
        .containsExactly(new Term("не работать", 3, 14, -4.5));
  }

  @Test
  void shouldShowItsWorking() {
    String text = "🦊 Банк не очень хороший,\u001b но сбой";
    assertThat(Explanation.of(RUSSIAN, text, Fixtures.words(text)))
        .isEqualTo(
            """
            🦊 Банк не очень [хороший],  но [сбой]
            SO-CAL: -4.6875 = (-0.375 - 9) ÷ 2
              хороший: 3 × 1.25 (очень) - 4 (не) × 1.5 (negative) = -0.375
              сбой: -3 × 2 (но) × 1.5 (negative) = -9
            SentiStrength: +1, -3
              хороший: 2 + 1 (очень) × -0.5 (не) = -1.5
              сбой: -2
              sentence: +1, -3\
            """);
  }
}
