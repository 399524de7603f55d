package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.cli.Recount.Fact;
import dev.molva.cli.Recount.Vote;
import dev.molva.cli.SeededFeed.Item;
import dev.molva.embedded.EmbeddedBroker;
import dev.molva.model.FakeModel;
import dev.molva.model.Model;
import dev.molva.replay.Plan;
import dev.molva.replay.Progress;
import dev.molva.replay.Promotion;
import dev.molva.replay.Replayer;
import dev.molva.replay.Replays;
import dev.molva.replay.Report;
import dev.molva.replay.ReportText;
import dev.molva.scoring.Scorer;
import dev.molva.scoring.Scorers;
import dev.molva.serde.Fields;
import dev.molva.serde.Json;
import dev.molva.serde.Values;
import dev.molva.stream.TopicReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Replays beside a live service on a real broker. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReplayIT {
  private static final Progress QUIET = (step, done, total) -> {};
  private static final Plan.Setup SETUP = new Plan.Setup("fake", Map.of(), Map.of());

  @TempDir static Path folder;
  private static EmbeddedBroker broker;

  private final SeededFeed feed = new SeededFeed(2, 800);
  private final Service service = new Service();
  private final List<JsonNode> scored = new ArrayList<>();
  private int settled;
  private String prefix;
  private Values values;
  private Replays replays;
  private FeedWriter writer;
  private Outputs live;
  private Admin admin;

  /** Finds negative what the fake model finds neutral, and stalls after so many texts. */
  private record Harsher(FakeModel fake, AtomicInteger left) implements Model {
    Harsher(int texts) {
      this(new FakeModel(), new AtomicInteger(texts));
    }

    @Override
    public String id() {
      return "harsher@0";
    }

    @Override
    public boolean readsMarkers() {
      return false;
    }

    @Override
    public CompletableFuture<Reading> read(String text) {
      return left.decrementAndGet() < 0
          ? new CompletableFuture<>()
          : fake.read(text.replace("обычн", "плох"));
    }

    @Override
    public void close() {}
  }

  @BeforeAll
  static void startBroker() {
    broker = new EmbeddedBroker(folder.resolve("kafka"), 0);
  }

  @AfterAll
  static void stopBroker() throws IOException {
    broker.close();
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void shouldReproduceTheLiveResultsOfARangeAndSayWhatRetentionTook() throws Exception {
    start("same", "json");
    // With no id and no time, and a timestamp that the live service replaces by its clock.
    ObjectNode bare = Json.MAPPER.createObjectNode().put("text", "ВТБ плохой");
    Item ahead = post("ahead", "плохой", feed.now);
    send(List.of(new Item("tweets", feed.now.plusSeconds(2700), bare, null, ahead.fact())));
    send(feed.items);
    Instant from = feed.now.minus(Duration.ofDays(18));
    Plan plan = replays.begin("a", new Plan.Range(from.toEpochMilli(), null), SETUP);
    List<Fact> inRange =
        Recount.winners(scored.stream().map(Fact::of).toList()).stream()
            .filter(fact -> !fact.createdAt().isBefore(from))
            .toList();
    send(List.of(post("too-late", "плохой", feed.now)));

    JsonNode report = run(plan, new FakeModel(), QUIET).json();
    assertThat(report.at("/posts/scored").asInt()).isEqualTo(inRange.size()).isGreaterThan(300);
    assertThat(report.at("/posts/identical").asInt()).isEqualTo(inRange.size());
    assertThat(report.at("/input/complete").asBoolean()).isTrue();
    assertThat(report.at("/moved_most")).isEmpty();
    assertThat(replayed("a", inRange)).hasSameSizeAs(inRange).isSubsetOf(scored);
    live.readToEnd();
    assertThat(settled).as("nothing more on the live topics").isEqualTo(writer.sent.size());

    assertThat(promote("a", QUIET)).isEqualTo(new Promotion.Counts(inRange.size(), 0, 0, 0));
    live.readToEnd();
    assertThat(scored.get(scored.size() - 1).get("revision").asLong()).isPositive();

    TopicPartition cut = new TopicPartition("same.tweets", 0);
    admin.deleteRecords(Map.of(cut, RecordsToDelete.beforeOffset(50))).all().get();
    Report partial = run(replays.plan("a"), new FakeModel(), QUIET);
    assertThat(partial.json().at("/input/complete").asBoolean()).isFalse();
    Plan old = replays.begin("b", new Plan.Range(null, from.toEpochMilli()), SETUP);
    partial = run(old, new FakeModel(), QUIET);
    assertThat(partial.json().at("/input/missing_posts").asInt()).isBetween(1, 50);
    assertThat(ReportText.of(partial)).contains("Retention has removed input");
  }

  @Test
  void shouldResumeReportPromoteAndClean() throws Exception {
    start("other", "avro");
    for (int n = 0; n < 60; n++) {
      // They would be a spike, if the harsher model had scored them live.
      Item recent = post("recent-" + n, "обычный", feed.now);
      recent.post().put("label", n < 45 ? "negative" : "neutral");
      feed.items.add(recent);
    }
    send(feed.items);
    List<Fact> before = Recount.winners(feed.facts());
    List<Fact> after = before.stream().map(ReplayIT::harsher).toList();
    Plan plan = replays.begin("harsh", new Plan.Range(null, null), SETUP);
    assertThatThrownBy(() -> replays.begin("harsh", plan.range(), SETUP))
        .hasMessageContaining("--resume");

    assertThatThrownBy(() -> run(plan, new Harsher(500), stopAt("Scoring", 1)))
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(() -> promote("harsh", QUIET)).hasMessageContaining("not finished");
    Harsher resumed = new Harsher(Integer.MAX_VALUE);
    Report report = run(replays.plan("harsh"), resumed, QUIET);
    assertThat(replayed("harsh", after)).hasSameSizeAs(after);
    assertReports(report, before);

    Item edit = post("recent-0", "хороший", feed.now.plusSeconds(1));
    Item deletion = post("recent-1", "обычный", feed.now.plusSeconds(1));
    deletion.post().put("deleted", true);
    send(List.of(edit, deletion));
    assertThatThrownBy(() -> promote("harsh", stopAt("Promoting", 100)))
        .isInstanceOf(CancellationException.class);
    Promotion.Counts counts = promote("harsh", QUIET);
    assertThat(counts.already()).isPositive();
    assertThat(counts.promoted() + counts.already()).isEqualTo(after.size() - 2);
    assertThat(counts.superseded()).isEqualTo(2);
    assertThat(promote("harsh", QUIET).promoted()).isZero();

    Item later = post("recent-2", "хороший", feed.now.plusSeconds(1));
    settled -= after.size() - 2;
    send(List.of(later));
    List<Fact> history = new ArrayList<>(after);
    history.removeIf(fact -> fact.key().equals("tweet:recent-1"));
    history.addAll(List.of(edit.fact(), later.fact()));
    live.awaitWindows(new Recount(history, ZoneOffset.UTC));
    assertThat(scored.stream().filter(event -> event.get("revision").asLong() > 0))
        .hasSize(after.size() - 2)
        .noneMatch(event -> event.get("id").asText().equals("recent-1"));
    try (TopicReader alerts = new TopicReader(servers(), List.of("other.alerts"), true)) {
      alerts.readToEnd(alert -> assertThat(new String(alert.key(), UTF_8)).isNull());
    }

    assertThat(replays.all()).map(Plan::stage).containsExactly(Plan.Stage.PROMOTED);
    replays.clean("harsh");
    await()
        .atMost(Outputs.LIMIT)
        .untilAsserted(
            () ->
                assertThat(admin.listTopics().names().get())
                    .contains("other.scored", "other-ledger-changelog")
                    .noneMatch(topic -> topic.startsWith("other.replay")));
  }

  private static void assertReports(Report report, List<Fact> before) {
    List<Vote> votes = before.stream().flatMap(fact -> fact.votes().stream()).toList();
    List<Vote> vtb = votes.stream().filter(vote -> vote.brand().equals("vtb")).toList();
    long neutral = vtb.stream().filter(vote -> vote.label().equals("neutral")).count();
    JsonNode json = report.json();
    JsonNode first = json.at("/brands/0");
    assertThat(first.get("brand").asText()).isEqualTo("vtb");
    assertThat(first.at("/live/mentions").asInt()).isEqualTo(vtb.size());
    assertThat(first.at("/live/neutral").asLong()).isEqualTo(neutral);
    assertThat(first.at("/replay/neutral").asLong()).isZero();
    assertThat(first.get("shift").asDouble()).isCloseTo(-1.0 * neutral / vtb.size(), within(1e-6));
    assertThat(json.at("/mention_labels/neutral/negative"))
        .isEqualTo(Json.MAPPER.valueToTree(json.at("/mentions/label_changed").asInt()));
    assertThat(json.at("/moved_most")).hasSize(10);
    assertThat(json.at("/moved_most/0/text").asText()).contains("обычный");
    assertThat(json.at("/accuracy/live/accuracy").asDouble()).isEqualTo(25);
    assertThat(json.at("/accuracy/replay/accuracy").asDouble()).isEqualTo(75);
    assertThat(ReportText.of(report))
        .contains("changed label", "Moved most", "Against the labels of 60 posts");
  }

  private void start(String name, String format) {
    prefix = name;
    Settings settings =
        new Settings(
            Map.of(
                "bootstrap.servers",
                broker.bootstrapServers(),
                "group.instance.id",
                "live",
                "molva.topic.prefix",
                prefix,
                "molva.format",
                format,
                "molva.data.dir",
                folder.resolve(prefix).toString(),
                "molva.partitions",
                "" + FeedWriter.PARTITIONS,
                "molva.state.partitions",
                "2",
                "molva.dashboard",
                "false",
                "molva.http.port",
                "0"));
    FakeModel model = new FakeModel();
    model.failOn(text -> text.contains(SeededFeed.POISON));
    Cluster cluster = service.start(settings, meters -> Scorers.with(model)).cluster();
    values = cluster.values();
    replays = service.own(new Replays(Streaming.settings(settings, cluster.kafka())));
    admin = service.own(Admin.create(Map.copyOf(servers())));
    Values avro = new Values(values.avro(), Values.Format.AVRO, Fields.USUAL);
    writer = service.own(new FeedWriter(broker.bootstrapServers(), prefix, avro));
    live =
        service.own(
            new Outputs(
                broker.bootstrapServers(),
                prefix,
                values,
                (record, event) -> {
                  settled++;
                  if (record.topic().endsWith(".scored")) {
                    scored.add(event);
                  }
                }));
  }

  private static Map<String, String> servers() {
    return Map.of("bootstrap.servers", broker.bootstrapServers());
  }

  private void send(List<Item> items) throws Exception {
    writer.send(items);
    live.readUntil("the live results", () -> settled == writer.sent.size());
  }

  private Report run(Plan plan, Model model, Progress progress) {
    try (Scorer scorer = Scorers.with(model)) {
      return new Replayer(replays, plan, values, scorer, progress).run();
    }
  }

  private Promotion.Counts promote(String name, Progress progress) {
    return Promotion.run(replays, replays.plan(name), values, progress);
  }

  /** As Ctrl-C does, and after a pause in which a transaction falls due. */
  private static Progress stopAt(String step, long steps) {
    AtomicInteger calls = new AtomicInteger();
    return (current, done, total) -> {
      if (current.equals(step) && done >= steps) {
        if (calls.incrementAndGet() > 5) {
          throw new CancellationException();
        }
        LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
      }
    };
  }

  /** A finished replay's events. Its windows must already be those of {@code expected}. */
  private List<JsonNode> replayed(String name, List<Fact> expected) {
    List<JsonNode> events = new ArrayList<>();
    String own = prefix + ".replay." + name;
    try (Outputs outputs =
        new Outputs(broker.bootstrapServers(), own, values, (record, event) -> events.add(event))) {
      outputs.readToEnd();
      List<String> wrong = new Recount(expected, ZoneOffset.UTC).differences(outputs.windows);
      assertThat(wrong.stream().filter(window -> !window.contains("|last-")).limit(3)).isEmpty();
    }
    return events;
  }

  private Item post(String id, String opinion, Instant updatedAt) {
    ObjectNode post =
        Json.MAPPER
            .createObjectNode()
            .put("id", id)
            .put("text", "ВТБ " + opinion)
            .put("created_at", feed.now.toString())
            .put("updated_at", updatedAt.toString());
    List<Vote> votes = List.of(SeededFeed.vote("vtb", opinion));
    Fact fact =
        new Fact("tweet:" + id, updatedAt, false, feed.now, "tweet", false, 1, List.of(), votes);
    return new Item("tweets", feed.now, post, null, fact);
  }

  private static Fact harsher(Fact fact) {
    return fact.with(
        fact.votes().stream()
            .map(v -> v.label().equals("neutral") ? SeededFeed.vote(v.brand(), "плохой") : v)
            .toList());
  }
}
