package dev.molva.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.model.FakeModel;
import dev.molva.serde.AvroJson;
import dev.molva.serde.Events;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskingTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "4276 1234 5678 9012",
        "4276-1234-5678-9012",
        "2202201234567890",
        "639002381234567890",
        "4276\u00a01234\u00a05678\u00a09012",
        "6390 0238 1234 5678 90",
        "3782 822463 10005",
        "42761234 56789012",
        "+7 (916) 123-45-67",
        "8-916-123-45-67",
        "89161234567",
        "79161234567",
        "8 (4722) 12–34–56",
        "8 916 1234 567",
        "(495) 123 45 67",
        "9161234567",
        "+375 29 123-45-67",
        "375291234567",
        "+1 415 555 0132",
        "(415) 555-0132",
        "415.555.0132",
        "123-45-67",
        "wa.me/79161234567"
      })
  void shouldHideEveryDigit(String number) {
    assertThat(Masking.apply("Мой номер:" + number + ", жду"))
        .isEqualTo("Мой номер:" + number.replaceAll("\\d", "•") + ", жду");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "кредит 1 500 000 рублей под 12,5% на 2024-2029", "01.03.2026 10:45", "2026-03-01 09:30:00",
        "прибыль 850 000 000 000", "https://twitter.com/x/status/493847561029384756",
            "заказ 12345678"
      })
  void shouldLeaveSumsDatesAndLinks(String text) {
    assertThat(Masking.apply(text)).isEqualTo(text);
  }

  @Test
  void shouldHideAPhoneAsAuthorOrLinkButNotAnId() {
    Post post = Posts.about(null, "да");
    assertThat(Masking.apply(post.with("да", "+79161234567", "https://wa.me/79161234567")))
        .isEqualTo(post.with("да", "+•••••••••••", "https://wa.me/•••••••••••"));
    Post ids = post.with("да", "4123456789", "https://vk.com/wall1_4123456789");
    assertThat(Masking.apply(ids)).isEqualTo(ids);
  }

  /** Even a hash of the whole text would let the digits be guessed. */
  @Test
  void shouldLeaveNoTraceOfTheDigitsInAnEvent() {
    try (Scorer scorer = Scorers.with(new FakeModel())) {
      String first = event(scorer, "ВТБ ужасно: карта 4276 1234 5678 9012, тел. 89161234567");
      assertThat(first)
          .contains("•••• ••••", "ужасно")
          .isEqualTo(event(scorer, "ВТБ ужасно: карта 5469 0000 1111 2222, тел. 89037654321"));
    }
  }

  private static String event(Scorer scorer, String text) {
    return AvroJson.of(Events.scored(scorer.score(() -> Posts.about(null, text)).join()))
        .toString();
  }
}
