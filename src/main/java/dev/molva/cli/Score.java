package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.lexicon.Explanation;
import dev.molva.scoring.Enricher;
import dev.molva.scoring.InOrder;
import dev.molva.scoring.Passage;
import dev.molva.scoring.ScoredPost;
import dev.molva.scoring.ScoredPost.Findings;
import dev.molva.scoring.Scorer;
import dev.molva.serde.AvroJson;
import dev.molva.serde.Events;
import dev.molva.serde.Json;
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
  @Mixin FileOptions fileOptions;

  @Parameters(paramLabel = "FILE", description = FileOptions.FORMS)
  List<String> files = new ArrayList<>();

  @Option(names = "--text", description = "One text to score in place of a file.")
  @Nullable String text;

  @Option(names = "--source", description = "For posts that name none (default: tweet).")
  @Nullable String source;

  @Option(
      names = "--explain",
      description =
          "In place of events, show each text's terms and the lexicon methods' arithmetic.")
  boolean explain;

  @Override
  public Integer call() {
    if (text != null && !files.isEmpty()) {
      throw new SetupException("Give either --text or files, not both");
    }
    Settings settings = fileOptions.settings(options);
    Rows rows = new Rows(settings, source);
    try (Scorer scorer = settings.scorer(new SimpleMeterRegistry());
        Stdout out = new Stdout();
        InOrder inOrder = new InOrder(scorer, out::flush)) {
      Consumer<ScoredPost> print =
          explain
              ? scored -> out.line(explained(scored, scorer.enricher()))
              : scored -> out.line(AvroJson.of(Events.scored(scored)));
      Consumer<Rows.Row> score = row -> inOrder.score(row.post(), print);
      if (text != null) {
        score.accept(rows.parse(Json.MAPPER.createObjectNode().put("text", text), "1"));
      } else {
        (files.isEmpty() ? List.of("-") : files).forEach(file -> rows.read(file, score));
      }
    }
    return rows.finish();
  }

  private static String explained(ScoredPost scored, Enricher enricher) {
    Findings findings = scored.findings();
    String id = Explanation.printable(scored.post().id());
    if (findings == null) {
      return "Post " + id + ": deleted\n";
    }
    StringBuilder text = new StringBuilder("Post " + id + ": ");
    text.append(findings.verdict().overall().label().key()).append(" by ").append(findings.model());
    findings
        .verdict()
        .brands()
        .forEach(
            (brand, said) ->
                text.append("; " + Explanation.printable(brand) + " " + said.label().key()));
    List<String> topics = findings.enrichment().topics();
    if (!topics.isEmpty()) {
      text.append("; about ").append(String.join(", ", topics));
    }
    Passage passage = enricher.read(scored.post());
    return text + "\n" + Explanation.of(enricher.lexicon(), passage.text(), passage.words()) + "\n";
  }
}
