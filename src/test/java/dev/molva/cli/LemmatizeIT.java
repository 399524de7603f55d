package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LemmatizeIT {
  @TempDir Path folder;

  @Test
  void shouldPrintARowForEachToken() {
    assertThat(run("--text", "Кусок мыла!").out().lines())
        .hasSize(4)
        .element(1)
        .asString()
        .matches("мыла\tмыло\tNOUN\t\\S*Case=Gen\\S*\t[01]\\.\\d+");
  }

  @Test
  void shouldPrintAJsonLineForEachLineOfAWindowsFile() throws IOException {
    Files.writeString(folder.resolve("in.txt"), "\uFEFF😡 Мама мыла раму\r\n\r\nIt works\r\n");
    List<JsonNode> texts = run("--json", "in.txt").events();
    assertThat(texts).map(text -> text.get("tokens").size()).containsExactly(4, 0, 2);
    JsonNode verb = texts.get(0).at("/tokens/2");
    assertThat(verb.get("lemma").asText()).isEqualTo("мыть");
    assertThat(verb.at("/other_lemmas/0").asText()).isEqualTo("мыло");
    assertThat(verb.get("start").asInt()).isEqualTo(8);
  }

  @Test
  void shouldPrintNoRowsForAnEmptyText() {
    assertThat(run("--text", "").out()).isEmpty();
  }

  @Test
  void shouldAnnotateConllu() throws IOException {
    String rest = "\t_".repeat(4) + "\n";
    Files.writeString(folder.resolve("in.conllu"), "# id\n1\tВ\t_\t_\t_\t_" + rest);
    assertThat(run("--conllu", "in.conllu").out())
        .isEqualTo("# id\n1\tВ\tв\tADP\t_\t_" + rest + "\n");
  }

  @Test
  void shouldRefuseALineThatIsTooLong() throws IOException {
    Files.writeString(folder.resolve("in.txt"), "а,".repeat(150_000));
    Launcher.Result result = run("--json", "in.txt");
    assertThat(result.status()).isEqualTo(Molva.BAD_SETUP);
    assertThat(result.err()).contains("over 200000 tokens");
  }

  private Launcher.Result run(String... arguments) {
    return new Launcher(folder, List.of(arguments)).run("lemmatize");
  }
}
