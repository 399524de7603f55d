package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.model.Label;
import dev.molva.scoring.Evaluation;
import dev.molva.scoring.Scorer;
import dev.molva.stream.Topics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    description = "Measures the model and SO-CAL on posts that have a \"label\".")
final class Evaluate implements Callable<Integer> {
  @Mixin Options options;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = "JSON Lines, gzipped or not.")
  List<String> files;

  @Option(names = "--json", description = "Print the figures as one JSON object.")
  boolean json;

  private final Evaluation evaluation = new Evaluation();
  private int unlabelled;

  @Override
  public Integer call() {
    Settings settings = options.settings();
    Rows rows = new Rows(Topics.TWEET, settings.zone());
    try (Scorer scorer = settings.scorer(new SimpleMeterRegistry());
        InOrder inOrder = new InOrder(scorer, () -> {})) {
      files.forEach(file -> rows.read(file, row -> judge(row, inOrder)));
    }
    int status = rows.finish();
    if (evaluation.model().total() == 0) {
      throw new SetupException("No post has a \"label\" of negative, neutral or positive");
    }
    try (Stdout out = new Stdout()) {
      EvaluationReport report = new EvaluationReport(evaluation, unlabelled);
      if (json) {
        out.line(report.json());
      } else {
        out.line(report.text());
      }
    }
    return status;
  }

  private void judge(Rows.Row row, InOrder inOrder) {
    Optional<Label> truth = TrueLabels.of(row);
    if (truth.isEmpty() || row.post().deleted()) {
      unlabelled++;
    } else {
      inOrder.score(row.post(), scored -> evaluation.add(truth.get(), scored));
    }
  }
}
