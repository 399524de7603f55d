package dev.molva.brand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import dev.molva.Texts;
import dev.molva.morph.Lemmatizer;
import dev.molva.text.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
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

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Был в Перекрёстке, жду от перекрёстка ответа | x5=Перекрёстке x5=перекрёстка
      Сбеееер опять лежит                          | sber=Сбеееер
      Надоело всё у билайнов                       | beeline=билайнов
      Раздали мегафоны                             | ''
      Цены стали выше                              | ''
      Купил в Стали, и в стали дешевле             | steel=Стали steel=стали
      Жалоба на Госуслугах                         | gov=Госуслугах
      """)
  void shouldReadNamesInContext(String text, String expected) throws IOException {
    Catalogue own =
        read(
            """
            brands: [{id: x5, name: Перекрёсток}, {id: sber, name: Сбер}, {id: steel, name: Сталь},
              {id: beeline, name: Билайн}, {id: megafon, name: Мегафон}, {id: gov, name: Госуслуги}]
            """);
    assertThat(found(own, text, null)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "a, A_Help, true",
    "a, @a_help, true",
    "a, ' @ANEWS ', true",
    "a, служба заботы, true",
    "a, а_help, false",
    "a, a_helper, false",
    "a, a, false",
    "b, a_help, false",
    "unlisted, a_help, false"
  })
  void shouldKnowABrandsOwnAccounts(String brand, String author, boolean own) throws IOException {
    Catalogue catalogue =
        read(
            "brands: [{id: a, aliases: ['@ANews'], accounts: ['@a_help', Служба заботы]}, {id: b}]");
    assertThat(catalogue.isOwnAccount(brand, author)).isEqualTo(own);
  }

  @Test
  void shouldFindOneOfTenThousandBrands() throws IOException {
    StringBuilder yaml = new StringBuilder("brands:\n");
    for (int i = 0; i < 10_000; i++) {
      yaml.append("  - {id: b%d, name: Маркет %d, sector: %s}\n".formatted(i, i, "s".repeat(300)));
    }
    Catalogue many = read(yaml.toString());
    assertThat(many.listings()).hasSize(10_000);
    assertThat(found(many, "В Маркете 987 дешевле", null)).isEqualTo("b987=Маркете 987");
  }

  @Property(seed = "1")
  void shouldGiveMentionsInOrderAndWithinTheText(@ForAll("texts") String text) {
    int end = 0;
    for (Mention mention : find(BUNDLED, text, "очень")) {
      assertThat(mention.start()).isBetween(end, mention.end() - 1);
      end = mention.end();
    }
    assertThat(end).isLessThanOrEqualTo(text.length());
  }

  @Provide
  Arbitrary<String> texts() {
    return Texts.awkward();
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
      brands: [{id: a, accounts: ["@"]}]             | empty account
      brands: [{id: a, name: A, name: B}]            | Duplicate field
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

  private static List<Mention> find(Catalogue catalogue, String text, String declared) {
    return catalogue.find(text, LEMMATIZER.analyze(text, Tokenizer.tokenize(text)), declared);
  }

  private static String found(Catalogue catalogue, String text, String declared) {
    return find(catalogue, text, declared).stream()
        .map(mention -> mention.brand() + "=" + text.substring(mention.start(), mention.end()))
        .collect(Collectors.joining(" "));
  }
}
