package dev.molva.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.Texts;
import dev.molva.model.Model;
import dev.molva.morph.Word;
import java.util.HashMap;
import java.util.Map;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassageTest {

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
    assertThat(passage(null, text).marked().text()).isEqualTo(marked);
  }

  @Test
  void shouldOnlyDropLinksAndEntitiesForAnyOtherModel() {
    String text = "RT @ivan: ВТБ &amp; Сбер: ВСЁ плохо((( http://t.co/x #банк";
    assertThat(ModelText.plain(text, passage(null, text).tokens()))
        .isEqualTo("RT @ivan: ВТБ & Сбер: ВСЁ плохо((( #банк");
  }

  @Test
  void shouldShareClausesAmongBrands() {
    assertThat(clauses(passage(null, "Ну вот, ВТБ молодцы, всё быстро а МТС тянет. Позор")))
        .isEqualTo(Map.of("vtb", "Ну вот, ВТБ молодцы, всё быстро", "mts", "а МТС тянет. Позор"));
    assertThat(clauses(passage("vtb", "Ужасно. Вот МТС лучше")))
        .isEqualTo(Map.of("vtb", "Ужасно.", "mts", "Вот МТС лучше"));
  }

  @Property(seed = "1", tries = 3000)
  void shouldWriteOneMarkerForEachMention(@ForAll("texts") String text) {
    Passage passage = passage("Банк", text);
    assertThat(StringUtils.countMatches(passage.marked().text(), Model.MARKER))
        .isEqualTo(passage.mentions().size());
  }

  @Provide
  Arbitrary<String> texts() {
    return Texts.awkward();
  }

  private static Map<String, String> clauses(Passage passage) {
    Map<String, String> texts = new HashMap<>();
    Clauses.byBrand(passage)
        .forEach(
            (brand, words) ->
                texts.put(
                    brand,
                    ModelText.plain(passage.text(), words.stream().map(Word::token).toList())));
    return texts;
  }

  private static Passage passage(String brand, String text) {
    return Scorers.ENRICHER.read(Posts.about(brand, text));
  }
}
