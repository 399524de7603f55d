package dev.molva.scoring;

import dev.molva.lexicon.LexiconScores;
import dev.molva.model.Label;
import dev.molva.model.Sentiment;
import dev.molva.scoring.ScoredPost.Findings;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Compares the model and both lexicon methods with true labels. A label is about the post's {@code
 * brand} if it has one, and else about the whole post.
 */
public final class Evaluation {
  private static final int CONFIDENCE_BINS = 10;

  private final Enricher enricher;
  private final Map<Method, Thresholds> thresholds;
  private final boolean twoClasses;
  private final @Nullable Method asModel;
  private final Confusion model = new Confusion();
  private final Map<Method, Confusion> methods = new EnumMap<>(Method.class);
  private final double[] overconfidence = new double[CONFIDENCE_BINS];

  /**
   * @param twoClasses whether the model must choose between negative and positive
   * @param asModel the method, if any, that the model is: it then follows {@code thresholds} too
   */
  public Evaluation(
      Enricher enricher,
      Map<Method, Thresholds> thresholds,
      boolean twoClasses,
      @Nullable Method asModel) {
    this.enricher = enricher;
    this.thresholds = thresholds;
    this.twoClasses = twoClasses;
    this.asModel = asModel;
  }

  /** The scores that a post's label is about: what {@link LexiconLabeller} would go by. */
  public static LexiconScores scores(Enricher enricher, Post post) {
    Passage passage = enricher.read(enricher.masked(post));
    LexiconLabeller.Scores scores = LexiconLabeller.Scores.of(enricher.lexicon(), passage);
    return scores.brands().getOrDefault(passage.subject(), scores.overall());
  }

  public void add(Label truth, ScoredPost scored) {
    Findings findings = Objects.requireNonNull(scored.findings(), "A deletion has no label");
    Verdict verdict = findings.verdict();
    boolean aboutBrand = scored.post().brand() != null;
    Sentiment said = aboutBrand ? verdict.brands().values().iterator().next() : verdict.overall();
    LexiconScores scores =
        aboutBrand && verdict.brands().size() > 1
            ? scores(enricher, scored.post())
            : findings.enrichment().lexicon();
    for (Method method : Method.values()) {
      Label label = thresholds(method).label(method.score(scores));
      of(method).add(truth, label);
      said = method == asModel ? LexiconLabeller.certain(label) : said;
    }
    addModel(truth, twoClasses ? withoutNeutral(said) : said);
  }

  public Confusion model() {
    return model;
  }

  public Confusion of(Method method) {
    return methods.computeIfAbsent(method, unused -> new Confusion());
  }

  public Thresholds thresholds(Method method) {
    return thresholds.getOrDefault(method, method.defaultThresholds());
  }

  /** The model's expected calibration error, over ten equal bins of confidence. */
  public double calibrationError() {
    return Arrays.stream(overconfidence).map(Math::abs).sum() / model.total();
  }

  private void addModel(Label truth, Sentiment said) {
    model.add(truth, said.label());
    int bin = Math.min(CONFIDENCE_BINS - 1, (int) (said.confidence() * CONFIDENCE_BINS));
    overconfidence[bin] += said.confidence() - (said.label() == truth ? 1 : 0);
  }

  private static Sentiment withoutNeutral(Sentiment said) {
    double rest = said.negative() + said.positive();
    double positive = rest == 0 ? 0.5 : said.positive() / rest;
    return new Sentiment(1 - positive, 0, positive);
  }
}
