package dev.molva.brand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import dev.molva.morph.Lemmatizer;
import dev.molva.text.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CatalogueTest {
  private static final Lemmatizer LEMMATIZER = new Lemmatizer();
  private static final Catalogue BUNDLED = Catalogue.bundled();

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Из Сбера в Альфу                          | sberbank=Сбера alfabank=Альфу
      Cбербанком и СБЕРБАНКОВСКОЙ картой        | sberbank=Cбербанком sberbank=СБЕРБАНКОВСКОЙ
      Альфа-Банке, альфа банка, АЛЬФАБАНК       | alfabank=Альфа-Банке alfabank=альфа банка alfabank=АЛЬФАБАНК
      ВТБ24, ВТБ 24, #втб24, @VTB               | vtb=ВТБ24 vtb=ВТБ 24 vtb=#втб24 vtb=@VTB
      в Банке Москвы                            | bankmoskvy=Банке Москвы
      MTC и Теле 2                              | mts=MTC tele2=Теле 2
      @megafonhelp @ru_mts #спасибобилайн       | megafon=@megafonhelp mts=@ru_mts beeline=билайн
      Сбербанк-онлайн в Газпромбанкеhttp://t.co | sberbank=Сбербанк gazprombank=Газпромбанке
      альфа-версию, сберечь, банки Москвы       | ''
      на Сбербанк-Арене матч Лиги ВТБ           | ''
      нравмтся https://sberbank.ru bm twit      | ''
      """)
  void shouldFindNamesInAnyForm(String text, String expected) {
    assertThat(found(BUNDLED, text, null)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "SBERBANK, sberbank",
    "Альфа Банк, alfabank",
    "«Сбер», sberbank",
    "rshb, rshb",
    "Приорбанк, Приорбанк",
    "Банк ВТБ (Беларусь), Банк ВТБ (Беларусь)"
  })
  void shouldResolveADeclaredBrand(String declared, String id) {
    assertThat(BUNDLED.resolve(declared)).isEqualTo(id);
  }

  @Test
  void shouldLookForADeclaredBrandThatIsNotInTheCatalogue() {
    assertThat(found(BUNDLED, "В Приорбанке лучше, чем в ВТБ", "Приорбанк"))
        .isEqualTo("Приорбанк=Приорбанке vtb=ВТБ");
  }

  @Test
  void shouldSeeThroughStressMarksAndDecomposedLetters() {
    String text = Normalizer.normalize("Билайну, Альфой, Сбе\u0301р", Normalizer.Form.NFD);
    assertThat(BUNDLED.find(text, LEMMATIZER.analyze(text, Tokenizer.tokenize(text)), null))
        .containsExactly(
            new Mention("beeline", 0, 8),
            new Mention("alfabank", 10, 17),
            new Mention("sberbank", 19, 24));
  }

  @Test
  void shouldReadAUsersCatalogue() throws IOException {
    Catalogue own = read("\uFEFFbrands:\r\n  - {id: p5, name: Пятёрочка}\r\n  - {id: Яндекс Еда}");
    assertThat(found(own, "в пятерочке, Яндекс.Еде и Сбере", null))
        .isEqualTo("p5=пятерочке Яндекс Еда=Яндекс.Еде");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      brands: [{name: A}]                            | needs an id
      brands: [{id: a}, {id: A}]                     | used twice
      brands: [{id: a, name: X}, {id: b, name: x}]   | share the name
      brands: [{id: a, aliases: ["!"]}]              | no letter or digit
      brands: [{id: a, alias: [b]}]                  | alias
      brands:                                        | expected a list
      """)
  void shouldNameTheFaultInACatalogue(String yaml, String message) {
    assertThatThrownBy(() -> read(yaml))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }

  private Catalogue read(String yaml) throws IOException {
    return Catalogue.read(Files.writeString(folder.resolve("brands.yaml"), yaml));
  }

  private static String found(Catalogue catalogue, String text, String declared) {
    return catalogue
        .find(text, LEMMATIZER.analyze(text, Tokenizer.tokenize(text)), declared)
        .stream()
        .map(mention -> mention.brand() + "=" + text.substring(mention.start(), mention.end()))
        .collect(Collectors.joining(" "));
  }
}
