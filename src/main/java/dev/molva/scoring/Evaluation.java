package dev.molva.scoring;

import dev.molva.model.Label;
import dev.molva.model.Sentiment;
import dev.molva.scoring.ScoredPost.Findings;
import java.util.Arrays;
import java.util.Objects;

/** Compares the model and SO-CAL with true labels. */
public final class Evaluation {
  private static final int CONFIDENCE_BINS = 10;

  private final Confusion model = new Confusion();
  private final Confusion soCal = new Confusion();
  private final double[] overconfidence = new double[CONFIDENCE_BINS];

  /** A label is about the post's {@code brand} if it has one, and else about the whole post. */
  public void add(Label truth, ScoredPost scored) {
    Findings findings = Objects.requireNonNull(scored.findings(), "A deletion has no label");
    Verdict verdict = findings.verdict();
    Sentiment said =
        scored.post().brand() == null
            ? verdict.overall()
            : verdict.brands().values().iterator().next();
    model.add(truth, said.label());
    int bin = Math.min(CONFIDENCE_BINS - 1, (int) (said.confidence() * CONFIDENCE_BINS));
    overconfidence[bin] += said.confidence() - (said.label() == truth ? 1 : 0);

    double score = findings.enrichment().lexicon().soCal();
    soCal.add(truth, score < 0 ? Label.NEGATIVE : score > 0 ? Label.POSITIVE : Label.NEUTRAL);
  }

  public Confusion model() {
    return model;
  }

  /** Labelled by the sign of the score. */
  public Confusion soCal() {
    return soCal;
  }

  /** The model's expected calibration error, over ten equal bins of confidence. */
  public double calibrationError() {
    return Arrays.stream(overconfidence).map(Math::abs).sum() / model.total();
  }
}
