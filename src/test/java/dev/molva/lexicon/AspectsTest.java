package dev.molva.lexicon;

import static dev.molva.lexicon.Fixtures.table;
import static dev.molva.lexicon.Fixtures.words;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AspectsTest {
  private static final Aspects BUNDLED = Aspects.bundled();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Приложение опять не работает           | app outages
      Сайт лежит, приложение упало           | app outages
      Сняли комиссию за перевод с карты      | cards transfers fees
      Оформил кредитную карту                | cards loans
      Не дозвониться в службу поддержки      | support
      Звонили мошенники                      | fraud
      В метро не ловит, а тариф подорожал    | coverage tariffs
      В связи с праздником купил сим-карту   | ''
      The app is down and my card is blocked | app cards outages
      Hidden fees on my mortgage payments    | transfers fees loans
      No signal, and roaming costs a fortune | coverage tariffs
      Customer service ignored the scam      | support fraud
      I bought a SIM card                    | ''
      """)
  void shouldFindTheBundledTopics(String text, String topics) {
    assertThat(String.join(" ", BUNDLED.find(words(text)))).isEqualTo(topics);
  }

  @Test
  void shouldUseOwnLists() {
    Aspects own = new Aspects(List.of(table("курьер|доставка:Delivery", "упаков*:packaging")));
    assertThat(own.find(words("Упаковку помял курьер, доставки не будет, карта цела")))
        .containsExactly("delivery", "packaging");
  }
}
