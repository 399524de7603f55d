package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.model.Checkpoints;
import dev.molva.stream.TopicReader;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The main job in its own process, on the embedded broker with the shipped model. */
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CrashIT {
  private static final int POSTS = 12_000;
  private static final Duration LIMIT = Duration.ofSeconds(90);
  private static final Map<String, Integer> WINDOW_SECONDS =
      Map.of("5m", 300, "1h", 3600, "day", 86_400);

  @TempDir Path folder;
  private Launcher molva;
  private String url;
  private Process service;

  @AfterEach
  void stop() {
    service.destroyForcibly().onExit().join();
  }

  @Test
  void shouldLoseAndDoubleNothingWhenKilled() throws IOException {
    int kafkaPort;
    try (ServerSocket kafka = new ServerSocket(0);
        ServerSocket http = new ServerSocket(0)) {
      kafkaPort = kafka.getLocalPort();
      url = "http://127.0.0.1:" + http.getLocalPort();
      molva =
          new Launcher(
              folder,
              List.of("--kafka-port", "" + kafkaPort, "--http-port", "" + http.getLocalPort()));
    }
    writePosts();
    List<JsonNode> offline = molva.run("score", "posts.jsonl").events();

    start();
    assertThat(molva.run("run", "--data-dir", "other").err()).contains("--http-port");
    try (TopicReader scored =
        new TopicReader(
            Map.of("bootstrap.servers", "127.0.0.1:" + kafkaPort), List.of("molva.scored"), true)) {
      assertThat(molva.run("ingest", "posts.jsonl").status()).isZero();
      List<Object> committed = new ArrayList<>();
      await()
          .atMost(LIMIT)
          .pollInSameThread()
          .until(
              () -> {
                scored.poll().forEach(committed::add);
                return committed.size() > POSTS / 10;
              });
      stop();
    }
    start();

    Map<String, Long> expected = recount(offline);
    await()
        .atMost(LIMIT)
        .pollDelay(Duration.ofSeconds(5))
        .pollInterval(Duration.ofSeconds(2))
        .until(() -> windows(tail("brands")).equals(expected));
    await().atMost(LIMIT).until(() -> tail("scored").size() >= POSTS);
    List<JsonNode> streamed = tail("scored");
    assertThat(streamed).hasSize(POSTS);
    assertThat(byId(streamed)).isEqualTo(byId(offline));
    assertThat(tail("rejected")).isEmpty();
    assertThat(Launcher.get(url + "/metrics").body())
        .as("the kill came before the end")
        .containsPattern("molva_records_scored_total [1-9]")
        .contains("molva_model_loaded{device=\"cpu\"");

    service.destroy();
    assertThat(service.onExit()).succeedsWithin(LIMIT);
  }

  private void start() throws IOException {
    service =
        molva
            .command("run")
            .redirectError(
                ProcessBuilder.Redirect.appendTo(Path.of("target/crash-it.log").toFile()))
            .start();
    await()
        .atMost(LIMIT)
        .ignoreExceptions()
        .until(() -> Launcher.get(url + "/health/ready").statusCode() == 200);
  }

  /** Out of time order, over a month. */
  private void writePosts() throws IOException {
    Random random = new Random(1);
    List<JsonNode> samples = Checkpoints.lines("dev/molva/cli/demo-posts.jsonl");
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < POSTS; i++) {
      ObjectNode post = (ObjectNode) samples.get(i % samples.size());
      long time = 1_700_000_000 + random.nextLong(30 * 86_400);
      lines.add(post.put("id", i).put("created_at", time).put("updated_at", time).toString());
    }
    Files.write(folder.resolve("posts.jsonl"), lines);
  }

  private List<JsonNode> tail(String topic) {
    Launcher.Result result = molva.run("tail", topic, "--from-beginning", "--exit");
    assertThat(result.status()).as(result.err()).isZero();
    return result.events();
  }

  private static Map<String, JsonNode> byId(List<JsonNode> events) {
    Map<String, JsonNode> byId = new HashMap<>();
    events.forEach(event -> byId.put(event.get("id").asText(), event));
    return byId;
  }

  /** Each window's non-zero counts, and its sum of scores in millionths. */
  private static Map<String, Long> recount(List<JsonNode> events) {
    Map<String, Long> sums = new HashMap<>();
    for (JsonNode event : events) {
      long time = Instant.parse(event.get("created_at").asText()).getEpochSecond();
      for (JsonNode brand : event.get("brands")) {
        WINDOW_SECONDS.forEach(
            (name, seconds) -> {
              String key =
                  brand.get("brand").asText() + name + Instant.ofEpochSecond(time - time % seconds);
              sums.merge(key + brand.get("label").asText(), 1L, Long::sum);
              sums.merge(key, Math.round(brand.get("score").asDouble() * 1e6), Long::sum);
            });
      }
    }
    sums.values().removeIf(sum -> sum == 0);
    return sums;
  }

  private static Map<String, Long> windows(List<JsonNode> records) {
    Map<String, Long> sums = new HashMap<>();
    for (JsonNode record : records) {
      if (WINDOW_SECONDS.containsKey(record.get("window").asText())) {
        String key =
            record.get("brand").asText()
                + record.get("window").asText()
                + record.get("start").asText();
        long posts = 0;
        for (String label : List.of("negative", "neutral", "positive")) {
          sums.put(key + label, record.get(label).asLong());
          posts += record.get(label).asLong();
        }
        sums.put(key, Math.round(record.get("mean_score").asDouble() * posts * 1e6));
      }
    }
    sums.values().removeIf(sum -> sum == 0);
    return sums;
  }
}
