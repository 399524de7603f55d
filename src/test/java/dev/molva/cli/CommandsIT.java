package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar through its launcher, with the shipped model. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommandsIT {
  @TempDir Path folder;
  private Launcher molva;

  @BeforeEach
  void prepare() {
    molva = new Launcher(folder, List.of());
  }

  @Test
  void shouldScoreCyrillicUnderTheCLocaleWithAnEmptyCache() throws IOException {
    // Through a script, since this JVM's own locale would decide how the argument is encoded.
    Path script =
        Files.writeString(
            folder.resolve("script"), "exec \"$1\" score --text '@sberbank ужасный банк'");
    ProcessBuilder command =
        new ProcessBuilder("sh", script.toString(), molva.command().command().get(0));
    command.environment().put("LC_ALL", "C");
    command.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
    JsonNode event = molva.run(command).events().get(0);
    assertThat(event.get("text").asText()).isEqualTo("@sberbank ужасный банк");
    assertThat(event.at("/brands/0/label").asText()).isEqualTo("negative");
    assertThat(event.get("model").asText()).matches("default@[0-9a-f]{6}");
  }

  @Test
  void shouldReportABadLineAndScoreTheRest() throws IOException {
    Files.writeString(
        folder.resolve("posts.jsonl"),
        "{\"id\":1,\"text\":\"да\"}\noops\n{\"id\":3,\"deleted\":true}");
    Launcher.Result result = molva.run("score", "posts.jsonl");
    assertThat(result.events()).map(event -> event.get("id").asInt()).containsExactly(1, 3);
    assertThat(result.err()).contains("posts.jsonl:2: not valid UTF-8 JSON");
    assertThat(result.status()).isEqualTo(1);
  }

  @Test
  void shouldAnswerEachLineOfAPipeAsItComes() throws IOException {
    Process process = molva.command("score").start();
    try (Writer in = process.outputWriter(StandardCharsets.UTF_8);
        BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
      for (String id : List.of("a", "b")) {
        in.write("{\"id\":\"" + id + "\",\"text\":\"да\"}\n");
        in.flush();
        assertThat(out.readLine()).startsWith("{\"id\":\"" + id + "\"");
      }
    } finally {
      process.destroy();
    }
  }

  @Test
  void shouldEvaluate() throws IOException {
    Files.writeString(
        folder.resolve("labelled.jsonl"),
        """
        {"text": "Ужасный банк, ненавижу", "label": "Negative"}
        {"text": "Отличный банк, спасибо", "label": "positive"}
        {"text": "Отличный банк, спасибо", "label": "negative"}
        {"text": "И так и сяк", "label": "mixed"}
        """);
    JsonNode report = molva.run("evaluate", "labelled.jsonl", "--json").events().get(0);
    assertThat(report.get("posts").asInt()).isEqualTo(3);
    assertThat(report.at("/model/fpn").asDouble()).isEqualTo(66.6667);
    assertThat(report.at("/socal/confusion/negative/positive").asInt()).isEqualTo(1);
    assertThat(molva.run("evaluate", "labelled.jsonl").out())
        .contains("Model: FPN 66.7", "SO-CAL: FPN 66.7");
  }

  @Test
  void shouldExplainABadSetupInOneLine() {
    Launcher.Result result = molva.run("run", "--model", "nonesuch", "--http-port", "0");
    assertThat(result.err()).hasLineCount(1).startsWith("molva: No model is named nonesuch");
    assertThat(result.status()).isEqualTo(2);
    assertThat(folder.resolve("molva-data")).doesNotExist();
  }

  @Test
  void shouldPlayTheDemoAndKeepNothing() throws IOException {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    ProcessBuilder command =
        molva.command("demo", "--posts", "3", "--kafka-port", "0", "--http-port", "0");
    command.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
    Launcher.Result result = molva.run(command);
    assertThat(result.status()).as(result.err()).isZero();
    assertThat(result.out())
        .contains("МегаФон ловит даже в горах", "Last 24 hours")
        .containsPattern("megafon +0 +0 +2 +\\+1.00");
    assertThat(temporary).isDirectoryNotContaining("glob:**/molva-demo-*");
  }
}
