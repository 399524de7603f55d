package dev.molva.lexicon;

import static dev.molva.lexicon.Fixtures.lexicon;
import static dev.molva.lexicon.Fixtures.score;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.model.Label;
import dev.molva.scoring.Thresholds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SentiStrengthTest {
  private static final String[] ENTRIES = {
    "love:3",
    "good:2",
    "bad:-2",
    "terrible:-4",
    "awful:-4",
    "shock horror:-2",
    "miss:-2",
    "хороший:3",
    "отстой:-4",
    "кошмар*:-5",
    "ужасно:-5"
  };
  private static final List<Label> LABELS = List.of(Label.NEGATIVE, Label.NEUTRAL, Label.POSITIVE);
  private static final Lexicon LEXICON = lexicon(ENTRIES);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      I love it                         | 3 | -1 |  1 |  1
      I really love it                  | 4 | -1 |  1 |  1
      I looove it                       | 4 | -1 |  1 |  1
      I love it!                        | 4 | -1 |  1 |  1
      I do not love it                  | 1 | -2 | -1 | -1
      It is not good                    | 1 | -1 |  0 |  1
      It is not very good               | 1 | -2 | -1 | -1
      It is not a good phone            | 2 | -1 |  1 |  1
      It is not terrible                | 1 | -1 |  0 |  1
      It is slightly bad                | 1 | -1 |  0 |  1
      awful terrible service            | 1 | -5 | -1 | -1
      I love it but the app is terrible | 3 | -4 | -1 | -1
      good but bad                      | 2 | -2 | -1 |  1
      It is good :)                     | 3 | -1 |  1 |  1
      The bank is open!                 | 2 | -1 |  1 |  1
      Is it terrible?                   | 1 | -4 | -1 | -1
      shock horror                      | 1 | -2 | -1 | -1
      Good. Good. Bad.                  | 2 | -2 |  1 |  1
      Good. Bad. Bad.                   | 2 | -2 | -1 | -1
      extremely terrible!!!             | 1 | -5 | -1 | -1
      It is goood                       | 2 | -1 |  1 |  1
      hellooooo                         | 2 | -1 |  1 |  1
      I met Love today                  | 1 | -1 |  0 |  1
      I miss it                         | 2 | -2 | -1 |  1
      очень хорошего                    | 4 | -1 |  1 |  1
      ужасно хороший                    | 5 | -1 |  1 |  1
      отстооой                          | 1 | -5 | -1 | -1
      опять(((                          | 1 | -2 | -1 | -1
      спасибо)))                        | 2 | -1 |  1 |  1
      (см. выше)                        | 1 | -1 |  0 |  1
      😡                                | 1 | -4 | -1 | -1
      """)
  void shouldFollowTheRules(String text, int positive, int negative, int trinary, int binary) {
    SentiStrength.Result result = score(LEXICON, text).sentiStrength();
    assertThat(List.of(result.positive(), result.negative())).containsExactly(positive, negative);
    assertThat(new Thresholds(0, 0).label(result.score())).isEqualTo(LABELS.get(trinary + 1));
    assertThat(Thresholds.TWO_WAY.label(result.score())).isEqualTo(LABELS.get(binary + 1));
    assertThat((int) result.score()).isEqualTo(positive + negative);
  }

  @Test
  void shouldMatchOnlyFormsAndStemsInRawText() {
    Lexicon raw = with(new SentiStrength.Options(false, true));
    LexiconScores scores = score(raw, "хорошего мало, кошмарного много");
    assertThat(scores.sentiStrength().terms()).containsExactly(new Term("кошмар*", 15, 25, -4));
    assertThat(scores.terms()).hasSize(2);
  }

  @Test
  void shouldLeaveAnAdvertNeutralWithoutTheExclamationRule() {
    Lexicon calm = with(new SentiStrength.Options(true, false));
    assertThat(score(calm, "The bank is open!").sentiStrength().positive()).isEqualTo(1);
    assertThat(calm.fingerprint()).isNotEqualTo(LEXICON.fingerprint());
  }

  private static Lexicon with(SentiStrength.Options options) {
    return Lexicon.of(false, List.of(Fixtures.table(ENTRIES)), options);
  }
}
