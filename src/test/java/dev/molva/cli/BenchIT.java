package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchIT {
  @TempDir Path folder;

  @Test
  void shouldReportEveryStageOnAUsersFile() throws IOException {
    Files.writeString(
        folder.resolve("posts.txt"), "ВТБ \"молодцы\" \\ спасибо\nМТС опять не ловит\n");
    Launcher.Result result =
        new Launcher(folder, List.of())
            .run("bench", "posts.txt", "--posts=50", "--seconds=1", "--json");
    assertThat(result.status()).as(result.err()).isZero();
    List<JsonNode> stages = result.events();
    assertThat(stages)
        .extracting(stage -> stage.get("stage").asText())
        .containsExactly("enrichment", "model", "kafka");
    assertThat(stages)
        .allSatisfy(
            stage -> {
              assertThat(stage.get("posts").asInt()).isEqualTo(50);
              assertThat(stage.get("tokens_per_second").asLong())
                  .isGreaterThan(stage.get("posts_per_second").asLong());
            });
    assertThat(stages.get(2).get("latencies_ms").fieldNames())
        .toIterable()
        .containsExactly("scored, at half load", "windows, at half load");
    assertThat(folder.resolve("molva-data")).doesNotExist();
  }
}
