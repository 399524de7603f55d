package dev.molva.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.Texts;
import dev.molva.model.Focus;
import dev.molva.model.Model;
import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassageTest {
  private static final Selection WHOLE = new Selection(Focus.WHOLE, Scorers.ENRICHER.lexicon());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      RT @ivan: Альфа Банк опяяяяять лежит http://t.co/x | Ⓑ опяяять лежит
      RT @sberbank: Всё &amp; сразу                      | rt Ⓑ: все & сразу
      @ivan #спасибо_ВТБ #ура)))                         | @ спасибо Ⓑ ура))
      Сбербанк-онлайн Ⓑ 1000000                          | Ⓑ-онлайн b 1000000
      """)
  void shouldHideNamesFromAPerBrandModel(String text, String marked) {
    assertThat(ModelText.marked(passage(null, text), WHOLE).text()).isEqualTo(marked);
  }

  @Test
  void shouldOnlyDropLinksEntitiesAndTheRetweetPrefixForAnyOtherModel() {
    String text = "RT @ivan: ВТБ &amp; Сбер: ВСЁ плохо((( http://t.co/x #банк";
    Passage passage = passage(null, text);
    assertThat(ModelText.plain(passage, passage.words(), WHOLE))
        .isEqualTo("ВТБ & Сбер: ВСЁ плохо((( #банк");
  }

  @Test
  void shouldShareClausesAmongBrands() {
    assertThat(clauses(passage(null, "Ну вот, ВТБ молодцы, всё быстро а МТС тянет. Позор")))
        .isEqualTo(Map.of("vtb", "Ну вот, ВТБ молодцы, всё быстро", "mts", "а МТС тянет. Позор"));
    assertThat(clauses(passage(null, "Штраф «ВТБ», «МТС», хвалят Tele2")))
        .containsEntry("vtb", "Штраф «ВТБ», «МТС»,")
        .containsEntry("mts", "Штраф «ВТБ», «МТС»,")
        .containsEntry("tele2", "хвалят Tele2");
    assertThat(clauses(passage("vtb", "Ужасно. Вот МТС лучше")))
        .isEqualTo(Map.of("vtb", "Ужасно.", "mts", "Вот МТС лучше"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      1 | true  | false | the soup was not good but the staff were lovely | good
      2 | true  | false | the soup was not good but the staff were lovely | not good
      3 | true  | false | the soup was not good but the staff were lovely | not good but
      4 | true  | false | the soup was not good but the staff were lovely | was not good but
      3 | false | false | the soup was not good but the staff were lovely | not good but staff were lovely
      3 | false | false | the soup came at noon                           | the soup came at noon
      4 | false | false | lovely soup                                     | lovely soup
      1 | false | false | Вчера в Альфа Банке был ужасный день, а в ВТБ   | Ⓑ ужасный Ⓑ
      0 | false | true  | У ВТБ ужасное приложение, but a lovely card     | у Ⓑ плохой приложение, but a good card
      """)
  void shouldReadWhatTheLexiconSelects(
      int ngram, boolean first, boolean replace, String text, String read) {
    Selection selection = new Selection(new Focus(ngram, first, replace), WHOLE.lexicon());
    Passage passage = passage(null, text);
    assertThat(ModelText.marked(passage, selection).text()).isEqualTo(read);
    if (passage.mentions().isEmpty()) {
      assertThat(ModelText.plain(passage, passage.words(), selection)).isEqualTo(read);
    }
  }

  @Property(seed = "1", tries = 3000)
  void shouldWriteOneMarkerForEachMention(
      @ForAll("texts") String text,
      @ForAll @IntRange(max = 4) int ngram,
      @ForAll boolean first,
      @ForAll boolean replace) {
    Selection selection = new Selection(new Focus(ngram, first, replace), WHOLE.lexicon());
    Passage passage = passage("Банк", text);
    assertThat(StringUtils.countMatches(ModelText.marked(passage, selection).text(), Model.MARKER))
        .isEqualTo(passage.mentions().size());
  }

  @Provide
  Arbitrary<String> texts() {
    return Texts.awkward();
  }

  private static Map<String, String> clauses(Passage passage) {
    Map<String, String> texts = new HashMap<>();
    Clauses.byBrand(passage)
        .forEach((brand, words) -> texts.put(brand, ModelText.plain(passage, words, WHOLE)));
    return texts;
  }

  private static Passage passage(String brand, String text) {
    return Scorers.ENRICHER.read(Posts.about(brand, text));
  }
}
