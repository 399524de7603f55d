package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.Mutator;
import dev.molva.SetupException;
import dev.molva.embedded.EmbeddedBroker;
import dev.molva.model.FakeModel;
import dev.molva.scoring.Scorers;
import dev.molva.serde.AvroJson;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.Events;
import dev.molva.serde.Fields;
import dev.molva.serde.Json;
import dev.molva.serde.RegistryClient;
import dev.molva.serde.Values;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The service on a broker that it does not own, and what users send it there. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClusterIT {
  private static final Duration LIMIT = Duration.ofMinutes(2);
  private static final Schema POST = Events.schema("Post");
  private static final int MUTANTS = 10_000;
  private static final int SOUND = 1_000;

  @TempDir static Path folder;
  private static EmbeddedBroker broker;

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
    String name = test.getTestMethod().orElseThrow().getName();
    settings.put("bootstrap.servers", broker.bootstrapServers());
    settings.put("molva.topic.prefix", name);
    settings.put("molva.data.dir", folder.resolve(name).toString());
    settings.put("molva.http.port", "0");
    settings.put("molva.partitions", "2");
    settings.put("molva.state.partitions", "1");
  }

  @Test
  void shouldTakeAUsersOwnAvroAndFilesSideBySide() throws Exception {
    Path table =
        Files.writeString(
            folder.resolve("reviews.csv"),
            "ID;Дата;Отзыв;Тональность\n7;01.03.2026 12:30;ВТБ плохой;негатив\n8;;;нет текста");
    assertThat(ingest(table)).as("a row was skipped").isEqualTo(1);
    settings.put("molva.zone", "Europe/Moscow");
    settings.put("molva.field.text", "body.words");
    settings.put("molva.field.source", "-");
    Service.Running running = start();
    Cluster cluster = running.cluster();
    Topics topics = cluster.topics();
    RegistryClient client = new RegistryClient(Map.of("schema.registry.url", running.url()));
    Values remote = new Values(new AvroSerde(client), Values.Format.AVRO, Fields.USUAL);
    Schema body = SchemaBuilder.record("Body").fields().requiredString("words").endRecord();
    Schema event =
        SchemaBuilder.record("Event")
            .fields()
            .requiredLong("id")
            .name("body")
            .type(body)
            .noDefault()
            .endRecord();
    GenericRecord own =
        new GenericRecordBuilder(event)
            .set("id", 7L)
            .set("body", new GenericRecordBuilder(body).set("words", "ВТБ хороший").build())
            .build();
    try (TopicWriter writer = new TopicWriter(cluster.kafka())) {
      String tweets = topics.inputs().get(0);
      writer.send(tweets, System.currentTimeMillis(), "", remote.write(tweets, own));
    }

    Map<String, JsonNode> scored =
        await()
            .atMost(LIMIT)
            .until(() -> read(cluster, remote, topics.scored()), all -> all.size() == 2);
    assertThat(scored.get("tweet:7").get("label").asText()).isEqualTo("positive");
    assertThat(scored.get("review:7").get("created_at").asText()).isEqualTo("2026-03-01T09:30:00Z");
    assertThat(read(cluster, remote, topics.inputs().get(1)).get("review:7").get("label").asText())
        .isEqualTo("негатив");
    assertServesARegistry(running, client);
  }

  private static void assertServesARegistry(Service.Running running, RegistryClient client)
      throws Exception {
    String scored = running.cluster().topics().scored() + "-value";
    String versions = running.url() + "/subjects/" + scored + "/versions";
    int id = client.idOf(scored, Events.SCORED_POST);
    assertThat(Launcher.get(versions).body()).isEqualTo("[1]");
    assertThat(Launcher.get(versions + "/latest").body()).contains("\"id\":" + id);
    assertThat(Launcher.get(versions + "/2").body()).contains("40402");
    assertThat(Launcher.get(running.url() + "/associations/resources/-/t").statusCode())
        .isEqualTo(404);
    assertThat(client.schema(id + 1)).isEmpty();
    RegistryClient lookUp =
        new RegistryClient(
            Map.of("schema.registry.url", running.url(), "auto.register.schemas", "false"));
    assertThat(lookUp.idOf(scored, Events.SCORED_POST)).isEqualTo(id);

    assertThatThrownBy(() -> client.idOf(scored, Events.REJECTED)).hasMessageContaining("409");
    assertThat(client.idOf(running.cluster().topics().inputs().get(0) + "-value", POST))
        .isPositive();
    HttpRequest.Builder relax =
        HttpRequest.newBuilder(URI.create(running.url() + "/config/" + scored))
            .PUT(HttpRequest.BodyPublishers.ofString("{\"compatibility\":\"NONE\"}"));
    assertThat(status(relax.copy().header("Origin", "http://example.org"))).isEqualTo(403);
    assertThat(status(relax)).isEqualTo(200);
    assertThat(client.idOf(scored, Events.REJECTED)).isNotEqualTo(id);
  }

  @Test
  void shouldRefuseTopicsThatWouldLoseResults() throws Exception {
    Topics topics = new Settings(settings).topics();
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
        Cluster cluster = new Cluster(new Settings(settings))) {
      admin
          .createTopics(
              List.of(
                  topic(topics.scored(), "max.message.bytes", "100000"),
                  topic(topics.rejected(), "cleanup.policy", "compact"),
                  topic(topics.brandSentiment(), "retention.ms", "86400000"),
                  topic(topics.schemas(), "cleanup.policy", "compact")))
          .all()
          .get();
      assertThatThrownBy(cluster::createMissingTopics)
          .isInstanceOf(SetupException.class)
          .hasMessageContainingAll(
              ".scored needs max.message.bytes",
              ".rejected needs cleanup.policy=delete",
              ".brand-sentiment needs cleanup.policy=compact",
              ".schemas must be made anew");
    }
  }

  @Test
  void shouldOutliveTenThousandMutatedRecordsInASmallHeap() throws Exception {
    try (Cluster cluster = new Cluster(new Settings(settings))) {
      cluster.createMissingTopics();
      Topics topics = cluster.topics();
      Values values = cluster.values();
      try (ServiceProcess process = new ServiceProcess(folder, settings, "-Xmx512m");
          TopicReader outputs =
              new TopicReader(cluster.kafka(), List.of(topics.scored(), topics.rejected()), true)) {
        sendMutants(topics.inputs().get(0), values);
        List<Integer> answered = new ArrayList<>();
        Map<String, Integer> outcomes = new TreeMap<>();
        process.awaitThat(
            () -> {
              outputs.readToEnd(
                  record -> {
                    answered.add(
                        Integer.valueOf(
                            new String(record.headers().lastHeader("n").value(), UTF_8)));
                    JsonNode event = values.read(record.topic(), record.headers(), record.value());
                    outcomes.merge(event.path("code").asText("scored"), 1, Integer::sum);
                  });
              return answered.size() >= MUTANTS + SOUND;
            });
        assertThat(answered.stream().sorted().toList())
            .isEqualTo(IntStream.range(0, MUTANTS + SOUND).boxed().toList());
        assertThat(outcomes)
            .containsKeys("scored", "malformed", "unknown_schema", "invalid", "too_large");

        process.awaitThat(
            () -> {
              JsonNode day =
                  read(cluster, values, topics.brandSentiment())
                      .get("bystander|day|2026-03-01T00:00:00Z");
              return day != null
                  && day.get("negative").asInt()
                          + day.get("neutral").asInt()
                          + day.get("positive").asInt()
                      == SOUND;
            });
        assertThat(process.log()).doesNotContain("ERROR", "Сбер");
      }
    }
  }

  /** Every eleventh record is sound, and about a brand of its own. Header n numbers them all. */
  private static void sendMutants(String topic, Values values) {
    Mutator mutator = new Mutator(1);
    Map<String, Object> properties =
        Map.of(
            "bootstrap.servers",
            broker.bootstrapServers(),
            "max.in.flight.requests.per.connection",
            1,
            "batch.size",
            1 << 18);
    try (var producer =
        new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer())) {
      for (int n = 0; n < MUTANTS + SOUND; n++) {
        boolean sound = n % 11 == 0;
        String date =
            sound
                ? "2026-03-01"
                : n % 37 == 0 ? "1970-01-02" : n % 41 == 0 ? "2099-01-01" : "2026-03-01";
        GenericRecord post =
            new GenericRecordBuilder(POST)
                .set("id", "" + n)
                .set("source", sound ? "sound" : "mutant")
                .set("brand", sound ? "bystander" : null)
                .set("text", sound ? "Всё хорошо" : "Сбер лежит 3 часа")
                .set("created_at", Instant.parse(date + "T09:30:00Z").toEpochMilli())
                .set("reach", 120L)
                .build();
        byte[] value = n % 2 == 0 ? values.write(topic, post) : Json.bytes(AvroJson.of(post));
        ProducerRecord<byte[], byte[]> record =
            new ProducerRecord<>(topic, n / 2 % 2, null, sound ? value : damage(value, n, mutator));
        record.headers().add("n", ("" + n).getBytes(UTF_8));
        if (!sound && n % 53 == 0) {
          record
              .headers()
              .add(AvroSerde.VALUE_SCHEMA_HEADER, mutator.mutate(Arrays.copyOf(value, 5)));
        }
        var unused = producer.send(record);
      }
    }
  }

  private static byte[] damage(byte[] value, int n, Mutator mutator) {
    if (n % 97 == 0) {
      return null;
    }
    if (n % 997 == 0) {
      return Arrays.copyOf(value, 1_000_000);
    }
    // These have their fault in their date.
    return n % 37 == 0 || n % 41 == 0 ? value : mutator.mutate(value);
  }

  private Service.Running start() {
    return service.start(new Settings(settings), meters -> Scorers.with(new FakeModel()));
  }

  private int ingest(Path file) {
    List<String> arguments = new ArrayList<>(List.of(file.toString()));
    settings.forEach((key, value) -> arguments.add("--set=" + key + "=" + value));
    return new CommandLine(new Ingest()).execute(arguments.toArray(String[]::new));
  }

  private static NewTopic topic(String name, String key, String value) {
    return new NewTopic(name, 2, (short) 1).configs(Map.of(key, value));
  }

  private static int status(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient()
        .send(request.build(), HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }

  /** The last value under each key. */
  private static Map<String, JsonNode> read(Cluster cluster, Values values, String topic) {
    Map<String, JsonNode> events = new HashMap<>();
    try (TopicReader reader = new TopicReader(cluster.kafka(), List.of(topic), true)) {
      reader.readToEnd(
          record ->
              events.put(
                  new String(record.key(), UTF_8),
                  values.read(topic, record.headers(), record.value())));
    }
    return events;
  }
}
