package dev.molva.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.model.Label;
import dev.molva.scoring.Enricher;
import dev.molva.scoring.ModelText;
import dev.molva.scoring.Passage;
import dev.molva.serde.Json;
import dev.molva.stream.Topics;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "prepare",
    description = "Prints posts as a per-brand model reads them, for training.")
final class Prepare implements Callable<Integer> {
  @Mixin Options options;

  @Parameters(paramLabel = "FILE", description = "JSON Lines, gzipped or not.")
  String file;

  @Override
  public Integer call() {
    Settings settings = options.settings();
    Enricher enricher = settings.enricher();
    Rows rows = new Rows(Topics.TWEET, settings.zone());
    try (Stdout out = new Stdout()) {
      rows.read(file, row -> out.line(prepare(row, enricher)));
    }
    return rows.finish();
  }

  private static ObjectNode prepare(Rows.Row row, Enricher enricher) {
    Passage passage = enricher.read(row.post());
    ModelText marked = passage.marked();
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
