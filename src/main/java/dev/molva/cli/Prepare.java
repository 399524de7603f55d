package dev.molva.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.SetupException;
import dev.molva.model.Focus;
import dev.molva.model.Label;
import dev.molva.scoring.Enricher;
import dev.molva.scoring.ModelText;
import dev.molva.scoring.Passage;
import dev.molva.scoring.Selection;
import dev.molva.serde.Json;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "prepare",
    description = "Prints posts as a per-brand model reads them, for training.")
final class Prepare implements Callable<Integer> {
  @Mixin Options options;
  @Mixin FileOptions fileOptions;

  @Parameters(paramLabel = "FILE", description = FileOptions.FORMS)
  String file;

  @Option(
      names = "--ngram",
      paramLabel = "N",
      description =
          "Keep N words around each sentiment term, as LeBERT does (default: the whole text).")
  int ngram;

  @Option(names = "--first-window", description = "With --ngram, keep only the first term's words.")
  boolean firstOnly;

  @Option(names = "--replace-terms", description = "Write good or bad for each sentiment term.")
  boolean replaceTerms;

  @Override
  public Integer call() {
    if (ngram < 0) {
      throw new SetupException("--ngram must be 0 or more");
    }
    Settings settings = fileOptions.settings(options);
    Enricher enricher = settings.enricher();
    Selection selection =
        new Selection(new Focus(ngram, firstOnly, replaceTerms), enricher.lexicon());
    Rows rows = new Rows(settings, null);
    try (Stdout out = new Stdout()) {
      rows.read(file, row -> out.line(prepare(row, enricher, selection)));
    }
    return rows.finish();
  }

  private static ObjectNode prepare(Rows.Row row, Enricher enricher, Selection selection) {
    Passage passage = enricher.read(enricher.masked(row.post()));
    ModelText marked = ModelText.marked(passage, selection);
    return Json.MAPPER
        .createObjectNode()
        .put("id", row.post().id())
        .put("created_at", row.post().createdAt().toString())
        .put("text", marked.text())
        .put("brand", passage.subject())
        .put("label", TrueLabels.of(row).map(Label::key).orElse(null))
        .putPOJO("markers", marked.brands());
  }
}
