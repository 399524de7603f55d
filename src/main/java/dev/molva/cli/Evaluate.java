package dev.molva.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.SetupException;
import dev.molva.lexicon.LexiconScores;
import dev.molva.model.Label;
import dev.molva.scoring.Enricher;
import dev.molva.scoring.Evaluation;
import dev.molva.scoring.InOrder;
import dev.molva.scoring.Method;
import dev.molva.scoring.Scorer;
import dev.molva.scoring.Thresholds;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    description = "Measures the model, SO-CAL and SentiStrength on posts that have a \"label\".")
final class Evaluate implements Callable<Integer> {
  @Mixin Options options;
  @Mixin FileOptions fileOptions;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = FileOptions.FORMS)
  List<String> files;

  @Option(names = "--json", description = "Print the figures as one JSON object.")
  boolean json;

  @Option(
      names = "--fit",
      paramLabel = "FILE",
      description = "Labelled posts to fit both methods' thresholds on first. May be repeated.")
  List<String> training = new ArrayList<>();

  @Option(
      names = "--two-class",
      description = "Leave neutral posts out, and label the rest negative or positive.")
  boolean twoClasses;

  @Option(names = "--by-source", description = "Fit and report each source apart.")
  boolean bySource;

  // All by group: a source, or "" for every post.
  private final Map<String, Map<Method, Thresholds.Sample>> samples = new HashMap<>();
  private final Map<String, Evaluation> evaluations = new TreeMap<>();
  private final Map<String, Integer> leftOut = new HashMap<>();

  @Override
  public Integer call() {
    Settings settings = fileOptions.settings(options);
    Rows rows = new Rows(settings, null);
    try (Scorer scorer = settings.scorer(new SimpleMeterRegistry());
        InOrder inOrder = new InOrder(scorer, () -> {})) {
      Enricher enricher = scorer.enricher();
      training.forEach(file -> rows.read(file, row -> learn(row, enricher)));
      files.forEach(file -> rows.read(file, row -> judge(row, inOrder, settings, enricher)));
    }
    int status = rows.finish();
    if (evaluations.isEmpty()) {
      throw new SetupException("No post has " + labels());
    }
    try (Stdout out = new Stdout()) {
      evaluations.forEach((group, evaluation) -> report(group, evaluation, out));
    }
    return status;
  }

  private void learn(Rows.Row row, Enricher enricher) {
    Optional<Label> truth = truth(row);
    if (truth.isPresent()) {
      LexiconScores scores = Evaluation.scores(enricher, row.post());
      for (Method method : Method.values()) {
        samples
            .computeIfAbsent(group(row), unused -> new EnumMap<>(Method.class))
            .computeIfAbsent(method, unused -> new Thresholds.Sample())
            .add(truth.get(), method.score(scores));
      }
    }
  }

  private void judge(Rows.Row row, InOrder inOrder, Settings settings, Enricher enricher) {
    Optional<Label> truth = truth(row);
    if (truth.isEmpty()) {
      leftOut.merge(group(row), 1, Integer::sum);
      return;
    }
    Evaluation evaluation =
        evaluations.computeIfAbsent(
            group(row),
            group ->
                new Evaluation(
                    enricher,
                    thresholds(group, settings),
                    twoClasses,
                    Lexicons.method(settings).orElse(null)));
    inOrder.score(row.post(), scored -> evaluation.add(truth.get(), scored));
  }

  private Map<Method, Thresholds> thresholds(String group, Settings settings) {
    if (!training.isEmpty() && !samples.containsKey(group)) {
      throw new SetupException(
          "No post to fit on" + (bySource ? " from " + group : "") + " has " + labels());
    }
    Map<Method, Thresholds> thresholds = new EnumMap<>(Method.class);
    for (Method method : Method.values()) {
      thresholds.put(
          method,
          Lexicons.thresholds(settings, method)
              .orElse(twoClasses ? Thresholds.TWO_WAY : method.defaultThresholds()));
    }
    samples
        .getOrDefault(group, Map.of())
        .forEach((method, sample) -> thresholds.put(method, sample.fit()));
    return thresholds;
  }

  private void report(String group, Evaluation evaluation, Stdout out) {
    EvaluationReport report =
        new EvaluationReport(evaluation, leftOut.getOrDefault(group, 0), twoClasses);
    if (json) {
      ObjectNode figures = report.json();
      out.line(bySource ? figures.put("source", group) : figures);
    } else {
      out.line(bySource ? "Source " + group + ": " + report.text() + "\n" : report.text());
    }
  }

  private Optional<Label> truth(Rows.Row row) {
    return TrueLabels.of(row)
        .filter(label -> !row.post().deleted() && !(twoClasses && label == Label.NEUTRAL));
  }

  private String group(Rows.Row row) {
    return bySource ? row.post().source() : "";
  }

  private String labels() {
    return "a \"label\" of negative" + (twoClasses ? "" : ", neutral") + " or positive";
  }
}
