package dev.molva.scoring;

import static dev.molva.model.Label.NEGATIVE;
import static dev.molva.model.Label.NEUTRAL;
import static dev.molva.model.Label.POSITIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molva.model.FakeModel;
import dev.molva.model.Sentiment;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class EvaluationTest {
  @Test
  void shouldComputeSentiRuEvalsMeasure() {
    Confusion confusion = new Confusion();
    confusion.add(POSITIVE, POSITIVE, 30);
    confusion.add(NEUTRAL, POSITIVE, 20);
    confusion.add(POSITIVE, NEUTRAL, 30);
    confusion.add(NEGATIVE, NEGATIVE, 80);
    confusion.add(NEUTRAL, NEGATIVE, 20);
    confusion.add(NEGATIVE, NEUTRAL, 40);
    assertThat(confusion.f1(POSITIVE)).isCloseTo(54.55, within(0.01));
    assertThat(confusion.fpn()).isCloseTo(63.64, within(0.01));
    assertThat(confusion.macroF1()).isCloseTo(42.42, within(0.01));
    assertThat(confusion.macroRecall()).isCloseTo(38.89, within(0.01));
    assertThat(confusion.accuracy()).isEqualTo(50);
  }

  @Test
  void shouldJudgeALabelByItsRowsBrand() {
    Evaluation evaluation = new Evaluation(Scorers.ENRICHER, Map.of(), false, null);
    try (Scorer scorer = Scorers.with(new FakeModel())) {
      String text = "ВТБ плохой, а МТС хороший";
      evaluation.add(POSITIVE, scorer.score(() -> Posts.about("mts", text)).join());
      evaluation.add(NEGATIVE, scorer.score(() -> Posts.about("vtb", text)).join());
    }
    assertThat(evaluation.model().accuracy()).isEqualTo(100);
    assertThat(evaluation.of(Method.SOCAL).accuracy()).isEqualTo(100);
    assertThat(evaluation.of(Method.SENTISTRENGTH).accuracy()).isEqualTo(100);
    assertThat(evaluation.calibrationError()).isCloseTo((0.3 + 0.2) / 2, within(1e-9));
  }

  @Test
  void shouldFitThresholdsMidwayBetweenTheClasses() {
    Thresholds.Sample sample = new Thresholds.Sample();
    DoubleStream.of(-40, -3, -1.5).forEach(score -> sample.add(NEGATIVE, score));
    DoubleStream.of(2, 4, 0).forEach(score -> sample.add(POSITIVE, score));
    assertThat(sample.fit()).hasToString("-0.76,-0.76");
    DoubleStream.of(0, 0, 0, 1.25).forEach(score -> sample.add(NEUTRAL, score));
    assertThat(sample.fit()).isEqualTo(new Thresholds(-0.76, 1.64));
  }

  @Test
  void shouldLabelEachBrandByItsOwnClauses() {
    Labeller labeller =
        new LexiconLabeller(Scorers.ENRICHER.lexicon(), Method.SOCAL, new Thresholds(-1, 1));
    Passage passage = Scorers.ENRICHER.read(Posts.about("vtb", "ВТБ плохой, а МТС хороший"));
    Verdict verdict = labeller.label(passage).join();
    assertThat(verdict.overall().label()).isEqualTo(NEUTRAL);
    assertThat(verdict.brands().keySet()).containsExactly("vtb", "mts");
    assertThat(verdict.brands().values()).extracting(Sentiment::score).containsExactly(-1.0, 1.0);
    assertThat(labeller.id()).matches("socal@[0-9a-f]{6}");
  }
}
