package dev.molva.lexicon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.molva.lexicon.Vote.Weights;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VoteTest {
  private static final List<Table> SOURCES =
      Stream.of(
              "добрый:1 злой:2 спорный:1 редкий:1 слабый:-1",
              "добрый:0.3 злой:-1 спорный:1 редкий:1 слабый:-1",
              "добрый:2 злой:-1 спорный:-1 редкий:1 слабый:-1",
              "добрый:1 злой:-3 спорный:-1 слабый:-1",
              "добрый:1 злой:-1")
          .map(entries -> Fixtures.table(entries.split(" ")))
          .toList();

  @Test
  void shouldKeepWhatEnoughSourcesAgreeOn() {
    assertThat(Vote.merge(SOURCES, 4, Weights.EQUAL, false))
        .containsExactly(entry("добрый", 3.0), entry("злой", -3.0), entry("слабый", -3.0));
    assertThat(Vote.merge(SOURCES, 4, Weights.COUNTS, false))
        .containsExactly(entry("добрый", 5.0), entry("злой", -5.0), entry("слабый", -4.0));
  }

  @Test
  void shouldScaleCountsOntoTwoToFive() {
    assertThat(Vote.merge(SOURCES, 3, Weights.SCALED, false))
        .contains(entry("редкий", 2.0), entry("слабый", -3.5), entry("добрый", 5.0));
  }

  @Test
  void shouldCleanEachSourceFirst() {
    List<Table> source =
        List.of(
            Fixtures.table(
                "Тёплый:1",
                "теплый:2",
                "стол:0",
                "лёгкий:1",
                "легкий:-1",
                "легкий:1",
                "good:1",
                "xороший:1"));
    assertThat(Vote.merge(source, 1, Weights.COUNTS, false)).containsExactly(entry("теплый", 1.0));
    assertThat(Vote.merge(source, 1, Weights.COUNTS, true)).containsKey("good");
  }

  @Test
  void shouldLeaveAnUnscaledStrongTermPositiveUnderNegation() {
    assertThat(Fixtures.score(Fixtures.lexicon("хороший:9"), "не хороший").soCal()).isEqualTo(5);
  }
}
