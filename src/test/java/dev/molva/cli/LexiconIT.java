package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lexicon methods from the command line, with no neural model. */
class LexiconIT {
  @TempDir Path folder;

  @Test
  void shouldMergeALexiconFitThresholdsAndLabelWithThem() throws IOException {
    Files.writeString(folder.resolve("a.tsv"), "синий\t1\nсерый\t1\nбурый\t-1\n");
    Files.writeString(folder.resolve("b.tsv"), "синий\t2\nбурый\t-0.5\n");
    Launcher plain = new Launcher(folder, List.of());
    String merged =
        plain.run("lexicon", "merge", "a.tsv", "b.tsv", "--minimum=1", "--weights=scaled").out();
    assertThat(merged).isEqualTo("бурый\t-5\nсерый\t2\nсиний\t5\n");

    Files.writeString(folder.resolve("own.tsv"), merged);
    Files.writeString(
        folder.resolve("posts.jsonl"),
        """
        {"text": "синий банк", "label": "positive", "source": "a"}
        {"text": "серый банк", "label": "neutral", "source": "a"}
        {"text": "отличный банк", "label": "neutral", "source": "a"}
        {"text": "бурый банк", "label": "negative", "source": "a"}
        {"text": "серый банк", "label": "positive", "source": "b"}
        {"text": "просто банк", "label": "negative", "source": "b"}
        """);
    Launcher molva =
        new Launcher(
            folder,
            List.of("--model=socal", "--lexicon=own.tsv", "--set=molva.lexicon.bundled=false"));
    List<JsonNode> reports =
        molva.run("evaluate", "posts.jsonl", "--fit=posts.jsonl", "--by-source", "--json").events();
    assertThat(reports)
        .extracting(report -> report.get("source").asText())
        .containsExactly("a", "b");
    for (String method : List.of("model", "socal", "sentistrength")) {
      assertThat(reports).allMatch(report -> report.get(method).get("accuracy").asInt() == 100);
    }

    JsonNode fitted = reports.get(0).at("/socal/thresholds");
    String setting = "--set=molva.socal.thresholds=" + fitted.get("low") + "," + fitted.get("high");
    assertThat(molva.run("score", "--explain", "--text=ВТБ серый, а МТС синий", setting).out())
        .contains("vtb neutral; mts positive", "ВТБ [серый], а МТС [синий]", "SO-CAL: 3.5");

    assertThat(molva.run("evaluate", "posts.jsonl", "--two-class").out())
        .startsWith("4 posts (and 2 left out")
        .contains("SentiStrength: FPN 73.3");
  }
}
