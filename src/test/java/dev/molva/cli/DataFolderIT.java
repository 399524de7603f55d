package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Opens the data folders that releases wrote. {@code make_data_folder.py} adds another. */
class DataFolderIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"0.1.0", "0.1.0-killed", "0.2.0-killed", "0.3.0-killed"})
  void shouldGoOnFromWhereAReleaseStopped(String release) throws IOException {
    unpack("data-" + release + ".tar.gz");
    Map<String, String> options = Map.of("molva.model", "socal", "molva.kafka.port", "0");
    try (ServiceProcess service = new ServiceProcess(folder, options, "")) {
      String servers = EmbeddedServers.of(service);
      List<JsonNode> scored = new ArrayList<>();
      try (Cluster cluster = new Cluster(new Settings(Map.of("bootstrap.servers", servers)));
          TopicReader inputs = new TopicReader(cluster.kafka(), List.of("molva.tweets"), true);
          Outputs outputs =
              new Outputs(servers, "molva", cluster.values(), (r, event) -> scored.add(event))) {
        long sent = inputs.ends().values().stream().mapToLong(end -> end).sum();
        assertThat(sent).isGreaterThan(500);
        outputs.readUntil("the old posts", () -> scored.size() >= sent);
        Map<String, JsonNode> winners = winners(scored);
        long mentions =
            winners.values().stream().mapToLong(post -> post.get("brands").size()).sum();
        outputs.readUntil("their windows", () -> mentionsByDay(outputs.windows) == mentions);
        assertThat(scored).hasSize((int) sent);

        // Every sum comes out right only if the ledger retracts just what the buckets held.
        scored.clear();
        replaceOrDelete(winners, cluster);
        outputs.readUntil("the new versions", () -> scored.size() == winners.size());
        outputs.awaitWindows(
            new Recount(scored.stream().map(Recount.Fact::of).toList(), ZoneOffset.UTC));
      }
    }
  }

  private void unpack(String name) throws IOException {
    try (TarArchiveInputStream tar =
        new TarArchiveInputStream(new GZIPInputStream(getClass().getResourceAsStream(name)))) {
      new Expander().expand(tar, folder);
    }
  }

  private static Map<String, JsonNode> winners(List<JsonNode> scored) {
    Map<String, JsonNode> winners = new HashMap<>();
    for (JsonNode event : scored) {
      winners.merge(
          event.get("source").asText() + ":" + event.get("id").asText(),
          event,
          (a, b) ->
              a.get("updated_at").asText().compareTo(b.get("updated_at").asText()) > 0 ? a : b);
    }
    return winners;
  }

  private static long mentionsByDay(Map<String, JsonNode> windows) {
    return windows.values().stream()
        .filter(window -> window.get("window").asText().equals("day"))
        .flatMap(day -> List.of("negative", "neutral", "positive").stream().map(day::get))
        .mapToLong(JsonNode::asLong)
        .sum();
  }

  private static void replaceOrDelete(Map<String, JsonNode> posts, Cluster cluster) {
    try (TopicWriter writer = new TopicWriter(cluster.kafka())) {
      posts.forEach(
          (key, post) -> {
            String source = post.get("source").asText();
            String version =
                """
                {"source":"%s","id":%s,"created_at":%s,"deleted":%b,"text":"ВТБ и МТС: плохие карты"}"""
                    .formatted(source, post.get("id"), post.get("created_at"), source.length() > 2);
            writer.send("molva.tweets", System.currentTimeMillis(), key, version.getBytes(UTF_8));
          });
      writer.flush();
    }
  }
}
