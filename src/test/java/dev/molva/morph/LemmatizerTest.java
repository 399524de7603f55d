package dev.molva.morph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import dev.molva.Texts;
import dev.molva.text.Token;
import dev.molva.text.Tokenizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LemmatizerTest {
  private static final Lemmatizer LEMMATIZER = new Lemmatizer();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Мама мыла раму                   | мыла       | мыть      | VERB
      Купил кусок мыла                 | мыла       | мыло      | NOUN
      Цены стали выше                  | стали      | стать     | VERB
      Нож из нержавеющей стали         | стали      | сталь     | NOUN
      Банка огурцов стоит на полке     | Банка      | банка     | NOUN
      Позвонил в отделение банка       | банка      | банк      | NOUN
      Желаю счастья                    | счастья    | счастье   | NOUN
      Нашёл опору                      | опору      | опора     | NOUN
      Всё отлично работает             | отлично    | отлично   | ADV
      Карта была заблокирована         | была       | быть      | AUX
      Спасибо Анне Ивановне            | Ивановне   | ивановна  | PROPN
      Расплатился кэшбэком             | кэшбэком   | кэшбэк    | NOUN
      Ушёл от Тинькоффа                | Тинькоффа  | тинькофф  | PROPN
      Приложение лагает                | лагает     | лагать    | VERB
      Там зашкварные цены              | зашкварные | зашкварный | ADJ
      Это ооочень долго                | ооочень    | очень     | ADV
      Какое ужастное приложение        | ужастное   | ужасный   | ADJ
      Опять #сбой #проблемы #банк      | #проблемы  | проблема  | X
      Жду зп                           | зп         | зарплата  | NOUN
      I love the support               | love       | love      | VERB
      I love the support               | support    | support   | NOUN
      We found a better bank           | found      | find      | VERB
      We found a better bank           | better     | good      | ADJ
      The fees were too high           | were       | be        | AUX
      It doesn't work                  | doesn't    | doesn't   | AUX
      Купил вчера. It crashes all day  | crashes    | crash     | VERB
      They sent me to the окошку again | окошку     | окошко    | NOUN
      """)
  void shouldChooseInContext(String text, String form, String lemma, Pos pos) {
    Word word = word(text, form);
    assertThat(word.lemma() + "/" + word.pos()).isEqualTo(lemma + "/" + pos);
  }

  @Test
  void shouldGiveFeaturesThatAgreeWithTheNeighbours() {
    assertThat(word("Говорил о новой карте", "новой").features())
        .isEqualTo("Case=Loc|Degree=Pos|Gender=Fem|Number=Sing");
    assertThat(word("Расплатился новой картой", "новой").features()).contains("Case=Ins");
  }

  @Test
  void shouldKeepOtherLemmasExceptForFunctionWords() {
    assertThat(word("Купил кусок мыла", "мыла").lemmas()).containsExactly("мыло", "мыть");
    assertThat(word("Лучший банк", "Лучший").lemmas()).containsExactly("лучший", "хороший");
    assertThat(word("Он был при мне", "при").lemmas()).containsExactly("при");
  }

  @Test
  void shouldBeLessSureOfAGuessThanOfAPlainWord() {
    Word plain = word("Открыл приложение", "приложение");
    Word guess = word("Открыл шмурдяки", "шмурдяки");
    assertThat(plain.known()).isTrue();
    assertThat(guess.known()).isFalse();
    assertThat(plain.confidence()).isGreaterThan(0.95f);
    assertThat(guess.confidence()).isLessThan(0.9f);
  }

  @Property(seed = "1", tries = 3000)
  void shouldGiveOneSoundWordForEachToken(@ForAll("texts") String text) {
    List<Token> tokens = Tokenizer.tokenize(text);
    List<Word> words = LEMMATIZER.analyze(text, tokens);
    assertThat(words.stream().map(Word::token).toList()).isEqualTo(tokens);
    for (Word word : words) {
      assertThat(word.lemmas()).isNotEmpty().doesNotHaveDuplicates().doesNotContain("");
      assertThat(word.confidence()).isBetween(0.01f, 1f);
    }
  }

  /** Random letters before real endings reach every rule of the guesser. */
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.oneOf(Texts.awkward(), Arbitraries.randomValue(LemmatizerTest::nonsense));
  }

  private static String nonsense(Random random) {
    String[] pieces =
        "а о н ш ч ь по ся ее ый ого ими ны ович вна ть ющ ет банк - - ' 5 ооо s n't e В Ё #"
            .split(" ", -1);
    return Stream.generate(
            () -> random.nextInt(4) == 0 ? " " : pieces[random.nextInt(pieces.length)])
        .limit(40)
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "я", "h", "#", "ха-", "1", "\u0301", "то ", "кофе ", "(", "А. ", "www"})
  void shouldTakeAMegabyteOfAnything(String piece) {
    String text = piece.repeat(500_000 / Math.max(1, piece.length()));
    List<Word> words = LEMMATIZER.analyze(text, Tokenizer.tokenize(text));
    assertThat(words.isEmpty() ? 0 : words.get(words.size() - 1).token().end())
        .isEqualTo(text.stripTrailing().length());
    assertThat(words).allMatch(word -> word.confidence() > 0);
  }

  @Test
  void shouldAnswerAlikeWhateverIsCachedAndOnAnyThread() {
    Random random = new Random(1);
    List<String> texts = Stream.generate(() -> nonsense(random)).limit(3000).toList();
    Lemmatizer shared = new Lemmatizer();
    assertThat(texts.parallelStream().map(t -> shared.analyze(t, Tokenizer.tokenize(t))).toList())
        .isEqualTo(texts.stream().map(t -> LEMMATIZER.analyze(t, Tokenizer.tokenize(t))).toList());
  }

  @Test
  void shouldNameMissingOrStaleWeights(@TempDir Path folder) throws IOException {
    assertThatThrownBy(() -> Knowledge.read(folder))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(Knowledge.FILE);
    Files.writeString(folder.resolve(Knowledge.FILE), "other");
    assertThatThrownBy(() -> Knowledge.read(folder)).hasMessageContaining("another version");
  }

  private static Word word(String text, String form) {
    return LEMMATIZER.analyze(text, Tokenizer.tokenize(text)).stream()
        .filter(word -> text.substring(word.token().start(), word.token().end()).equals(form))
        .findFirst()
        .orElseThrow();
  }
}
