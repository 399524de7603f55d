package dev.molva.scoring;

import static dev.molva.model.Label.NEGATIVE;
import static dev.molva.model.Label.NEUTRAL;
import static dev.molva.model.Label.POSITIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molva.model.FakeModel;
import dev.molva.model.Label;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EvaluationTest {
  @Test
  void shouldComputeSentiRuEvalsMeasure() {
    Confusion confusion = new Confusion();
    add(confusion, POSITIVE, POSITIVE, 30);
    add(confusion, NEUTRAL, POSITIVE, 20);
    add(confusion, POSITIVE, NEUTRAL, 30);
    add(confusion, NEGATIVE, NEGATIVE, 80);
    add(confusion, NEUTRAL, NEGATIVE, 20);
    add(confusion, NEGATIVE, NEUTRAL, 40);
    assertThat(confusion.f1(POSITIVE)).isCloseTo(54.55, within(0.01));
    assertThat(confusion.fpn()).isCloseTo(63.64, within(0.01));
    assertThat(confusion.macroF1()).isCloseTo(42.42, within(0.01));
    assertThat(confusion.macroRecall()).isCloseTo(38.89, within(0.01));
    assertThat(confusion.accuracy()).isEqualTo(50);
  }

  @Test
  void shouldJudgeALabelByItsRowsBrand() {
    Evaluation evaluation = new Evaluation();
    try (Scorer scorer = Scorers.with(new FakeModel())) {
      String text = "ВТБ плохой, а МТС хороший";
      evaluation.add(POSITIVE, scorer.score(() -> Posts.about("mts", text)).join());
      evaluation.add(NEGATIVE, scorer.score(() -> Posts.about("vtb", text)).join());
    }
    assertThat(evaluation.model().accuracy()).isEqualTo(100);
    assertThat(evaluation.calibrationError()).isCloseTo((0.3 + 0.2) / 2, within(1e-9));
  }

  private static void add(Confusion confusion, Label truth, Label predicted, int times) {
    IntStream.range(0, times).forEach(i -> confusion.add(truth, predicted));
  }
}
