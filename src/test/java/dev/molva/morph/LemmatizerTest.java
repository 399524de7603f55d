package dev.molva.morph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.text.Tokenizer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LemmatizerTest {
  private static final Lemmatizer LEMMATIZER = new Lemmatizer();

  @ParameterizedTest
  @CsvSource({
    "Ужасного банка деньги, ужасный банк деньги",
    "Они шёл шел были при меня, они идти идти быть при я",
    "ооочень #проблемы кэшбэком, очень проблема кэшбэком",
    "Charges were fixed and does, charge be fixed and do"
  })
  void shouldGiveTheLikeliestLemma(String text, String lemmas) {
    assertThat(
            String.join(
                " ",
                LEMMATIZER.analyze(text, Tokenizer.tokenize(text)).stream()
                    .map(Word::lemma)
                    .toList()))
        .isEqualTo(lemmas);
  }
}
