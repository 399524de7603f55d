package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.Resources;
import dev.molva.embedded.EmbeddedBroker;
import dev.molva.model.FakeModel;
import dev.molva.scoring.Scorers;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.Events;
import dev.molva.serde.RegistryClient;
import dev.molva.serde.StubRegistry;
import dev.molva.serde.Values;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The service on a broker that it does not own, through faults of the model and the registry. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusterIT {
  private static final Duration LIMIT = Duration.ofSeconds(60);
  private static final int POSTS = 300;
  private static final Schema POST = new Schema.Parser().parse(Resources.read("schemas/Post.avsc"));

  @TempDir static Path folder;
  private static EmbeddedBroker broker;

  private final FakeModel model = new FakeModel();
  private final Map<String, String> settings = new HashMap<>();
  @AutoClose private final Service service = new Service();

  @BeforeAll
  static void startBroker() {
    broker = new EmbeddedBroker(folder.resolve("kafka"), 0);
  }

  @AfterAll
  static void stopBroker() throws IOException {
    broker.close();
  }

  @BeforeEach
  void configure(TestInfo test) {
    settings.put("bootstrap.servers", broker.bootstrapServers());
    settings.put("molva.topic.prefix", test.getTestMethod().orElseThrow().getName());
    settings.put("molva.http.port", "0");
    settings.put("molva.partitions", "2");
    settings.put("molva.state.partitions", "2");
    settings.put("molva.pending.records", "20");
  }

  @Test
  void shouldServeItsRegistryToProducersAndConsumers() {
    Service.Running running = start("first");
    RegistryClient client = new RegistryClient(Map.of("schema.registry.url", running.url()));
    Values remote = new Values(new AvroSerde(client), Values.Format.AVRO);
    send(running, avroPosts(remote, running));
    assertCountedOnce(running, remote);

    String subject =
        running.url() + "/subjects/" + running.cluster().topics().scored() + "-value/versions";
    int id = client.idOf(running.cluster().topics().scored() + "-value", Events.SCORED_POST);
    assertThat(Launcher.get(subject).body()).isEqualTo("[1]");
    assertThat(Launcher.get(subject + "/latest").body()).contains("\"id\":" + id);
    assertThat(Launcher.get(subject + "/2").body()).contains("40402");
    assertThat(Launcher.get(running.url() + "/associations/resources/-/t").statusCode())
        .isEqualTo(404);
    assertThat(client.schema(id + 1)).isEmpty();
  }

  @Test
  void shouldOutlastAModelSlowerThanTheTransactionTimeout() {
    settings.put("transaction.timeout.ms", "3000");
    Service.Running running = start("first");
    CompletableFuture<Void> gate = model.hold();
    send(running, ClusterIT::jsonPost);
    await().atMost(LIMIT).during(Duration.ofSeconds(6)).until(() -> isPaused(running));
    assertThat(health(running, "live")).isEqualTo(200);
    gate.complete(null);
    assertCountedOnce(running, running.cluster().values());
    assertThat(Launcher.get(running.url() + "/metrics").body())
        .as("no record was scored again after a fenced transaction")
        .contains("molva_records_scored_total " + POSTS + ".0");
  }

  @Test
  void shouldRejectNothingDuringARegistryOutage() throws IOException {
    try (StubRegistry registry = new StubRegistry()) {
      settings.put("schema.registry.url", registry.url());
      Service.Running running = start("first");
      Values values = running.cluster().values();
      IntFunction<byte[]> posts = avroPosts(values, running);
      assertThat(posts.apply(0)).startsWith(0);
      registry.answerWith(503);
      send(running, posts);
      await().atMost(LIMIT).until(() -> isPaused(running));
      registry.answerWith(200);
      assertCountedOnce(running, values);
    }
  }

  @Test
  void shouldDieOfAModelFailureAndLetAnotherInstanceFinish() {
    Service.Running failing = start("first");
    CompletableFuture<Void> gate = model.hold();
    send(failing, ClusterIT::jsonPost);
    await().atMost(LIMIT).until(() -> isPaused(failing));
    gate.completeExceptionally(new IllegalStateException("broken"));
    assertThat(failing.ended())
        .failsWithin(LIMIT)
        .withThrowableThat()
        .havingRootCause()
        .withMessage("broken");
    assertThat(health(failing, "live")).isEqualTo(503);
    service.close();

    model.hold().complete(null);
    Service.Running next = start("second");
    assertCountedOnce(next, next.cluster().values());
  }

  private Service.Running start(String name) {
    settings.put("molva.data.dir", folder.resolve(name).toString());
    return service.start(new Settings(settings), meters -> Scorers.with(model));
  }

  private static byte[] jsonPost(int id) {
    return ("{\"id\":" + id + ",\"text\":\"ВТБ плохой\"}").getBytes(UTF_8);
  }

  private static IntFunction<byte[]> avroPosts(Values values, Service.Running running) {
    String topic = running.cluster().topics().inputs().get(0);
    return id ->
        values.write(
            topic,
            new GenericRecordBuilder(POST).set("id", "" + id).set("text", "ВТБ плохой").build());
  }

  private static void send(Service.Running running, IntFunction<byte[]> post) {
    try (TopicWriter writer = new TopicWriter(running.cluster().kafka())) {
      for (int id = 0; id < POSTS; id++) {
        writer.send(
            running.cluster().topics().inputs().get(0),
            System.currentTimeMillis(),
            "" + id,
            post.apply(id));
      }
      writer.flush();
    }
  }

  private static void assertCountedOnce(Service.Running running, Values values) {
    Cluster cluster = running.cluster();
    await()
        .atMost(LIMIT)
        .pollInterval(Duration.ofMillis(500))
        .until(
            () ->
                read(cluster, values, cluster.topics().brandSentiment()).stream()
                    .anyMatch(
                        window ->
                            window.get("window").asText().equals("last-1h")
                                && window.get("negative").asInt() == POSTS));
    assertThat(
            read(cluster, values, cluster.topics().scored()).stream()
                .mapToInt(event -> event.get("id").asInt())
                .sorted()
                .toArray())
        .isEqualTo(IntStream.range(0, POSTS).toArray());
    assertThat(read(cluster, values, cluster.topics().rejected())).isEmpty();
  }

  private static List<JsonNode> read(Cluster cluster, Values values, String topic) {
    List<JsonNode> events = new ArrayList<>();
    try (TopicReader reader = new TopicReader(cluster.kafka(), List.of(topic), true)) {
      reader.readToEnd(record -> events.add(values.read(topic, record.headers(), record.value())));
    }
    return events;
  }

  private static boolean isPaused(Service.Running running) {
    return Launcher.get(running.url() + "/metrics").body().contains("molva_intake_paused 1");
  }

  private static int health(Service.Running running, String check) {
    return Launcher.get(running.url() + "/health/" + check).statusCode();
  }
}
