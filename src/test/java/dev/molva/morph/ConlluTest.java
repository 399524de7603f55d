package dev.molva.morph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConlluTest {
  private static final Lemmatizer LEMMATIZER = new Lemmatizer();

  @Test
  void shouldAnnotateTheGivenTokensAndKeepAllElse() {
    List<String> annotated =
        read(
                """
            # text = whatever
            1-2 Из-за _ _ _ _ _ _ _ _
            1 В _ _ IN _ 2 case _ _
            2 Москве _ _ _ _ 0 root _ SpaceAfter=No
            2.1 нет _ _ _ _ _ _ _ _
            3 1.5 _ _ _ _ _ _ _ _
            4 тыс. _ _ _ _ _ _ _ _
            5 #банков _ _ _ _ _ _ _ _
            6 !!! _ _ _ _ _ _ _ _
            7 \u200b _ _ _ _ _ _ _ _
            """)
            .get(0)
            .annotate(LEMMATIZER)
            .stream()
            .map(line -> line.replace('\t', ' '))
            .toList();
    assertThat(annotated)
        .hasSize(10)
        .startsWith(
            "# text = whatever",
            "1-2 Из-за _ _ _ _ _ _ _ _",
            "1 В в ADP IN _ 2 case _ _",
            "2 Москве Москва PROPN _ Animacy=Inan|Case=Loc|Gender=Fem|Number=Sing 0 root _ SpaceAfter=No",
            "2.1 нет _ _ _ _ _ _ _ _");
    assertThat(annotated.subList(5, 10).stream().map(line -> line.split(" ", -1)[2]))
        .containsExactly("1.5", "тысяча", "#банк", "!!!", "\u200b");
  }

  @Test
  void shouldMeasureWithoutPunctuationCaseOrYo() {
    Accuracy accuracy = new Accuracy();
    read("""
        1 Ребёнка РЕБЁНОК NOUN _ _ _ _ _ _
        2 ! ? PUNCT _ _ _ _ _ _


        1 карты карт NOUN _ _ _ _ _ _
        2 быстро быстро X _ _ _ _ _ _
        3 вернули вернуть X _ _ _ _ _ _
        """)
        .forEach(sentence -> accuracy.add(sentence, LEMMATIZER));
    assertThat(accuracy.tokens()).isEqualTo(4);
    assertThat(accuracy.lemma()).isEqualTo(0.75);
    assertThat(accuracy.partOfSpeech()).isEqualTo(0.5);
  }

  @Test
  void shouldNameALineThatIsNotConllu() {
    assertThatThrownBy(() -> read("# fine\nМама мыла раму"))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith("file:2:");
  }

  private static List<Conllu> read(String spaced) {
    List<Conllu> sentences = new ArrayList<>();
    Conllu.read(spaced.replace(' ', '\t').lines()::forEach, "file", sentences::add);
    return sentences;
  }
}
