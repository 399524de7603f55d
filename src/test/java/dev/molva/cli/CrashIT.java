package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.Fields;
import dev.molva.serde.Json;
import dev.molva.serde.RegistryClient;
import dev.molva.serde.Values;
import dev.molva.stream.TopicWriter;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, the embedded broker and the shipped model, through a death and a replay. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CrashIT {
  private static final int POSTS = 600;
  private static final String SECRET = "тайна";
  private static final List<String> WORDS =
      List.of("Сбер", "ВТБ", "МТС", "опять", "не", "работает", "спасибо", "ужасный", "отлично");

  @TempDir Path folder;
  private Launcher molva;
  private String servers;
  private String url;
  private Process service;

  @AfterEach
  void stop() {
    service.destroyForcibly().onExit().join();
  }

  @Test
  void shouldDieWithTheCauseThenLoseNothingAndReplayExactly() throws IOException {
    try (ServerSocket kafka = new ServerSocket(0);
        ServerSocket http = new ServerSocket(0)) {
      servers = "127.0.0.1:" + kafka.getLocalPort();
      url = "http://127.0.0.1:" + http.getLocalPort();
      molva =
          new Launcher(
              folder,
              List.of(
                  "--kafka-port", "" + kafka.getLocalPort(),
                  "--http-port", "" + http.getLocalPort()));
    }
    writePosts();

    start("run", "--set", "producer.max.request.size=30000");
    assertThat(molva.run("ingest", "posts.jsonl").status()).isZero();
    try (TopicWriter writer = new TopicWriter(Map.of("bootstrap.servers", servers))) {
      byte[] large = Json.bytes(post(POSTS, (SECRET + " ").repeat(2000)));
      writer.send("molva.tweets", System.currentTimeMillis(), "secret-key", large);
    }
    assertThat(service.onExit()).succeedsWithin(Outputs.LIMIT);
    assertThat(service.exitValue()).isEqualTo(Molva.FAILED);
    assertThat(Files.readString(folder.resolve("run.log")))
        .contains("molva: stopped: RecordTooLargeException")
        .doesNotContain(SECRET, "secret-");

    start("run");
    RegistryClient registry = new RegistryClient(Map.of("schema.registry.url", url));
    Values values = new Values(new AvroSerde(registry), Values.Format.AVRO, Fields.USUAL);
    List<JsonNode> scored = new ArrayList<>();
    try (Outputs live = new Outputs(servers, "molva", values, (r, event) -> scored.add(event))) {
      live.readUntil("every post", () -> scored.size() >= POSTS);
      live.awaitWindows(
          new Recount(scored.stream().map(Recount.Fact::of).toList(), ZoneOffset.UTC));
    }
    assertThat(scored).map(event -> event.get("id")).hasSize(POSTS).doesNotHaveDuplicates();

    Launcher.Result replay =
        molva.run("replay", "--from", "2023-11-01", "--set", "molva.threads=1", "--json");
    assertThat(replay.status()).as(replay.err()).isZero();
    assertThat(replay.events().get(0).at("/posts/identical").asInt()).isEqualTo(POSTS);
    String name = replay.events().get(0).get("name").asText();
    assertThat(molva.run("replay", "--promote", name).out()).startsWith("Promoted " + POSTS);

    service.destroy();
    assertThat(service.onExit()).succeedsWithin(Outputs.LIMIT);
  }

  private void start(String... arguments) throws IOException {
    service = molva.command(arguments).redirectError(folder.resolve("run.log").toFile()).start();
    await()
        .atMost(Outputs.LIMIT)
        .ignoreExceptions()
        .failFast(() -> !service.isAlive())
        .until(() -> Launcher.get(url + "/health/ready").statusCode() == 200);
  }

  /** Out of time order, over a month. */
  private void writePosts() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>();
    for (int n = 1; n < POSTS; n++) {
      List<String> words = random.ints(3 + n % 9, 0, WORDS.size()).mapToObj(WORDS::get).toList();
      lines.add(
          post(n, String.join(" ", words) + " " + SECRET)
              .put("created_at", 1_700_000_000 + random.nextLong(30 * 86_400))
              .toString());
    }
    Files.write(folder.resolve("posts.jsonl"), lines);
  }

  private static ObjectNode post(int number, String text) {
    return Json.MAPPER.createObjectNode().put("id", "secret-" + number).put("text", text);
  }
}
