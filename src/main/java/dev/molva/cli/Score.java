package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.scoring.Scorer;
import dev.molva.serde.AvroJson;
import dev.molva.serde.Events;
import dev.molva.serde.Json;
import dev.molva.stream.Topics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "score",
    description = "Scores posts with no Kafka: one event for each, in order, as JSON Lines.")
final class Score implements Callable<Integer> {
  @Mixin Options options;

  @Parameters(
      paramLabel = "FILE",
      description = "JSON Lines, gzipped or not (default: - for stdin).")
  List<String> files = new ArrayList<>();

  @Option(names = "--text", description = "One text to score in place of a file.")
  @Nullable String text;

  @Option(names = "--source", description = "For posts that name none (default: tweet).")
  String source = Topics.TWEET;

  @Override
  public Integer call() {
    if (text != null && !files.isEmpty()) {
      throw new SetupException("Give either --text or files, not both");
    }
    Settings settings = options.settings();
    Rows rows = new Rows(source, settings.zone());
    try (Scorer scorer = settings.scorer(new SimpleMeterRegistry());
        Stdout out = new Stdout();
        InOrder inOrder = new InOrder(scorer, out::flush)) {
      Consumer<Rows.Row> score =
          row -> inOrder.score(row.post(), scored -> out.line(AvroJson.of(Events.scored(scored))));
      if (text != null) {
        score.accept(rows.parse(Json.MAPPER.createObjectNode().put("text", text), "1"));
      } else {
        (files.isEmpty() ? List.of("-") : files).forEach(file -> rows.read(file, score));
      }
    }
    return rows.finish();
  }
}
