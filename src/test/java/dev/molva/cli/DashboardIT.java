package dev.molva.cli;

import static dev.molva.cli.Browser.soon;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.brand.Catalogue;
import dev.molva.dashboard.Dashboard;
import dev.molva.dashboard.Trial;
import dev.molva.model.FakeModel;
import dev.molva.scoring.Scorer;
import dev.molva.scoring.Scorers;
import dev.molva.serde.Json;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import dev.molva.web.WebServer;
import dev.molva.web.Wire;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The dashboard of one running service, in Chromium and over HTTP. Each test has its own brand. */
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DashboardIT {
  private static final int DESK = 1440;
  private static final int KEPT_POSTS = 1000;
  private static final int PHONE = 360;
  private static final String TOKEN = "a-long-enough-token";
  private static final String POSTS = "#posts .text";

  @TempDir static Path folder;
  private static final Service SERVICE = new Service();
  private static Scorer scorer;
  private static Service.Running running;
  private static TopicWriter writer;
  private static Wire wire;
  private static Browser chromium;

  @AutoClose private final Service others = new Service();

  @BeforeAll
  static void start() {
    Map<String, String> settings =
        Map.of(
            "molva.data.dir", folder.resolve("data ?#% да").toString(),
            "molva.http.port", "0",
            "molva.kafka.port", "0",
            "molva.partitions", "2",
            "molva.state.partitions", "1");
    scorer = Scorers.with(new FakeModel());
    running = SERVICE.start(new Settings(settings), meters -> scorer);
    writer = SERVICE.own(new TopicWriter(running.cluster().kafka()));
    wire = new Wire(running.url());
  }

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  private static Browser open(String url, int width) {
    if (chromium == null) {
      chromium = SERVICE.own(new Browser(folder.resolve("profile")));
    }
    chromium.open(url, width);
    return chromium;
  }

  private static ObjectNode post(String id, String brand, String text) {
    return Json.MAPPER.createObjectNode().put("id", id).put("brand", brand).put("text", text);
  }

  private static void send(ObjectNode post) {
    String topic = running.cluster().topics().inputs().get(0);
    writer.send(topic, System.currentTimeMillis(), post.get("id").asText(), Json.bytes(post));
  }

  private static String ago(Duration time) {
    return Instant.now().minus(time).toString();
  }

  /** Another instance's dashboard, with an index of its own. */
  private static String serve(
      Service owner, String name, Topics topics, String token, InstantSource clock) {
    Cluster cluster = running.cluster();
    Dashboard dashboard =
        new Dashboard(
            folder.resolve(name),
            KEPT_POSTS,
            cluster.kafka(),
            topics,
            cluster.values(),
            ZoneOffset.UTC,
            clock);
    WebServer web =
        new WebServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            token,
            new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
            () -> true,
            () -> true);
    web.servePage();
    web.serve(owner.own(dashboard), new Trial(scorer), Catalogue.bundled());
    return owner.own(web).url();
  }

  private static List<String> texts(Wire instance, String query) throws IOException {
    return instance.get("/api/posts?" + query).json().get("posts").findValuesAsText("text");
  }

  @Test
  void shouldShowAPostArriveChangeAndGo() {
    Browser page = open(running.url() + "/#brand=uralsib", DESK);
    soon(() -> assertThat(page.texts("#posts")).containsExactly("No posts match"));

    send(post("u1", "uralsib", "🏦🏦 Уралсиб плохой банк"));
    soon(() -> assertThat(page.texts(POSTS)).containsExactly("🏦🏦 Уралсиб плохой банк"));
    assertThat(page.texts("#posts mark.negative")).containsExactly("плохой");
    soon(() -> assertThat(page.texts("#brands [data-key=uralsib] b")).containsExactly("−1.00"));
    assertThat(page.texts("#feed b")).containsExactly("Live");

    send(post("u1", "uralsib", "Уралсиб хороший банк"));
    soon(() -> assertThat(page.texts(POSTS)).containsExactly("Уралсиб хороший банк"));
    soon(() -> assertThat(page.texts("#summary dd")).startsWith("+1.00", "none before", "1"));

    send(post("u1", "uralsib", "").put("deleted", true));
    soon(() -> assertThat(page.texts(POSTS + ", #brands [data-key=uralsib]")).isEmpty());
    assertThat(page.errors()).isEmpty();
  }

  @Test
  void shouldShowAnAlertThatLeadsToItsPosts() {
    send(post("calm", "vtb", "ВТБ плохой").put("created_at", ago(Duration.ofHours(3))));
    send(post("kind", "vtb", "ВТБ хороший"));
    Browser page = open(running.url(), DESK);
    soon(() -> assertThat(page.texts(POSTS)).contains("ВТБ хороший"));
    assertThat(page.texts(".alarm")).isEmpty();

    for (int i = 0; i < 25; i++) {
      send(post("spike" + i, "vtb", "Приложение ВТБ плохо работает"));
    }
    soon(
        () ->
            assertThat(page.texts(".alarm b"))
                .containsExactly("ВТБ: a spike of negative mentions"));
    assertThat(page.texts(".alarm .tag")).contains("App");
    assertThat(page.texts("#alerts b")).containsExactly("ВТБ");

    page.click(".alarm button");
    soon(
        () ->
            assertThat(page.texts(POSTS))
                .hasSize(25)
                .containsOnly("Приложение ВТБ плохо работает"));
    assertThat(page.errors()).isEmpty();
  }

  @Test
  void shouldLeadFromABrandAPointAndATopicToTheirPosts() {
    Instant noon = Instant.now().truncatedTo(ChronoUnit.DAYS).minus(Duration.ofHours(12));
    for (int i = 0; i < 40; i++) {
      send(post("early" + i, "mts", "Рано").put("created_at", noon.plusSeconds(i).toString()));
    }
    send(post("late", "mts", "Новый тариф").put("created_at", noon.plusSeconds(2800).toString()));
    send(post("rival", "yota", "Рядом").put("created_at", noon.plusSeconds(2800).toString()));
    long from = noon.toEpochMilli();
    Browser page = open(running.url() + "/#from=" + from + "&to=" + (from + 3_600_000), DESK);

    page.click("#brands [data-key=mts]");
    soon(() -> assertThat(page.texts("#summary dd")).contains("41", "98%"));
    soon(() -> assertThat(page.texts(POSTS)).hasSize(30).doesNotContain("Рядом"));
    page.click("#posts .more");
    soon(() -> assertThat(page.texts(POSTS)).hasSize(41));

    page.clickAcross("#volume .u-over", 9.5 / 12);
    soon(() -> assertThat(page.texts(POSTS)).containsExactly("Новый тариф"));
    page.find("#volume").sendKeys(Keys.ARROW_LEFT, Keys.ENTER);
    soon(() -> assertThat(page.texts("#posts")).containsExactly("No posts match"));
    page.clickAcross("#sentiment .u-over", 0.5 / 12);
    soon(() -> assertThat(page.texts(POSTS)).containsOnly("Рано"));

    page.click("#narrowing .chip");
    soon(() -> assertThat(page.texts(POSTS)).contains("Рано", "Новый тариф"));
    page.click("#topics [data-key=tariffs]");
    soon(() -> assertThat(page.texts(POSTS)).containsExactly("Новый тариф"));

    page.drag("#volume .u-over", 250);
    soon(() -> assertThat(page.texts("#summary dd")).contains("1", "50%"));
    assertThat(page.texts("#narrowing .chip")).containsExactly("Tariffs×");
    page.click("#ranges [data-key=dates]");
    page.evaluate("document.querySelector('#dates [name=from]').value = '2020-01-01T00:00'");
    page.click("#dates [value=show]");
    soon(() -> assertThat(page.texts("#summary dd")).contains("41"));
    assertThat(page.errors()).isEmpty();
  }

  @Test
  void shouldKeepMarkupAsTextInThePageAndInTheFile() throws IOException {
    String markup = "<img src=x onerror=\"document.title='run'\"><script>1</script>";
    String text = "=1+1 плохой " + markup + "\n" + "ы".repeat(300);
    send(
        post("markup", markup, text)
            .put("author", markup)
            .put("source", markup)
            .put("url", "javascript:document.title='run'"));
    Browser page = open(running.url() + "/#range=1h", PHONE);
    soon(() -> assertThat(page.texts("#brands .name")).contains(markup));
    soon(() -> assertThat(page.texts(POSTS)).contains(text));
    assertThat(page.texts("#sources .name")).contains(markup);
    assertThat(page.texts("main img, main script, #posts a")).isEmpty();
    assertThat(page.evaluate("document.documentElement.scrollWidth <= innerWidth")).isEqualTo(true);
    assertThat(page.errors()).isEmpty();

    String link = page.find("#export-posts").getDomAttribute("href");
    try (CSVParser file = CSVParser.parse(wire.get("/" + link).body(), CSVFormat.RFC4180)) {
      assertThat(file.getRecords())
          .anySatisfy(row -> assertThat(row).contains(markup, "negative", "-0.7", "'" + text));
    }
  }

  @Test
  void shouldScoreATypedTextInRussianAndInTheDark() throws IOException {
    Browser page = open(running.url(), DESK);
    page.click("#theme");
    page.click("#language");
    soon(() -> assertThat(page.find("#ranking h2").getText()).isEqualTo("Бренды"));
    assertThat(page.evaluate("document.documentElement.dataset.theme")).isEqualTo("dark");

    page.find("#trial input").sendKeys("Росбанк хороший", Keys.ENTER);
    soon(() -> assertThat(page.texts("#verdict .tag.positive")).containsExactly("Росбанк+0,60"));
    assertThat(page.texts("#verdict mark")).containsExactly("хороший");
    assertThat(texts(wire, "brand=rosbank")).isEmpty();
    assertThat(page.errors()).isEmpty();
  }

  @Test
  void shouldAskForTheTokenThenTellASilentFeedAndALostConnection() throws IOException {
    send(post("last", "psb", "Последний"));
    InstantSource later = InstantSource.offset(InstantSource.system(), Duration.ofMinutes(45));
    String url = serve(others, "guarded", running.cluster().topics(), TOKEN, later);
    Browser page = open(url, DESK);
    soon(() -> page.find("#sign-in input").sendKeys("a guess", Keys.ENTER));
    soon(() -> assertThat(page.texts("#sign-in p")).containsExactly("That is not the token."));
    for (String call : List.of("status", "posts", "posts.csv", "overview", "alerts")) {
      assertThat(new Wire(url).get("/api/" + call).status()).isEqualTo(401);
    }
    page.find("#sign-in input").clear();
    page.find("#sign-in input").sendKeys(TOKEN, Keys.ENTER);

    soon(() -> assertThat(page.texts(POSTS)).contains("Последний"));
    assertThat(page.evaluate("document.cookie")).isEqualTo("");
    assertThat(page.texts(".notice b").get(0)).startsWith("Silent for 45 min");
    others.close();
    soon(() -> assertThat(page.texts("#feed b")).containsExactly("No connection"));
  }

  @Test
  void shouldGiveTheSameFiguresFromAnotherInstance() {
    String day = "2020-05-05T10:0";
    send(post("r1", "rshb", "плохой").put("created_at", day + "1:00Z").put("reach", 90));
    send(post("r2", "rshb", "RT @a: хороший").put("created_at", day + "2:00Z").put("reach", 10));
    Wire other =
        new Wire(serve(others, "other", running.cluster().topics(), "", InstantSource.system()));
    String call = "/api/figures.csv?brand=rshb&from=1588672800000&to=1588676400000";
    for (Wire instance : List.of(wire, other)) {
      soon(
          () ->
              assertThat(instance.get(call).body().lines().skip(1))
                  .containsExactly(
                      "2020-05-05 10:00:00,2020-05-05 10:05:00,rshb,1,0,1,0,1,0,0,-1,90,0,10,-0.8"));
    }
  }

  @Test
  void shouldFollowCommittedEventsThroughARestartRetentionANewTopicAndItsOwnLimit()
      throws Exception {
    Topics topics = new Topics("bare", List.of());
    Map<String, Object> kafka = new HashMap<>(running.cluster().kafka());
    Admin admin = others.own(Admin.create(kafka));
    List<NewTopic> outputs =
        List.of(topics.scored(), topics.brandSentiment(), topics.alerts()).stream()
            .map(name -> new NewTopic(name, 1, (short) 1))
            .toList();
    admin.createTopics(outputs).all().get();
    kafka.put("transactional.id", "bare");
    KafkaProducer<String, String> producer =
        others.own(new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer()));
    producer.initTransactions();
    for (String text : List.of("first", "aborted", "second")) {
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topics.scored(), text, releasedEvent(text))).get();
      producer.send(new ProducerRecord<>(topics.scored(), "stray", "{}")).get();
      (text.equals("aborted")
              ? (Runnable) producer::abortTransaction
              : (Runnable) producer::commitTransaction)
          .run();
    }
    try (Service before = new Service()) {
      Wire first = new Wire(serve(before, "bare", topics, "", InstantSource.system()));
      soon(() -> assertThat(texts(first, "brand=vtb")).containsExactly("second", "first"));
    }

    admin
        .deleteRecords(
            Map.of(new TopicPartition(topics.scored(), 0), RecordsToDelete.beforeOffset(1)))
        .all()
        .get();
    Wire again = new Wire(serve(others, "bare", topics, "", InstantSource.system()));
    soon(() -> assertThat(texts(again, "")).containsExactly("second"));

    admin.deleteTopics(List.of(topics.scored())).all().get();
    soon(() -> admin.createTopics(outputs.subList(0, 1)).all().get());
    writer.send(
        topics.scored(), System.currentTimeMillis(), "new", releasedEvent("new").getBytes(UTF_8));
    soon(() -> assertThat(texts(again, "")).containsExactly("new"));

    for (int i = 0; i < KEPT_POSTS + 100; i++) {
      byte[] event = releasedEvent("newer").replace("vtb", "mts").getBytes(UTF_8);
      writer.send(topics.scored(), System.currentTimeMillis(), "newer" + i, event);
    }
    soon(() -> assertThat(texts(again, "brand=vtb")).isEmpty());
    assertThat(texts(again, "brand=mts")).isNotEmpty();
  }

  /** As release 0.1.0 wrote it. */
  private static String releasedEvent(String text) {
    return """
        {"id": "1", "source": "tweet", "created_at": "2026-03-01T09:30:00Z", "deleted": false,
         "updated_at": "2026-03-01T09:30:00Z", "text": "%s", "label": "neutral", "score": 0.0,
         "brands": [{"brand": "vtb", "label": "neutral", "score": 0.0}], "lemmas": [],
         "lexicon": {"socal": 0.0, "terms": []}, "model": "default@3f9a1c"}
        """
        .formatted(text);
  }

  @Test
  void shouldRefuseOtherSitesAndBadRequests() throws IOException {
    String text = "{\"text\": \"да\"}";
    assertThat(wire.get("/api/posts", "Host: localhost:1234").status()).isEqualTo(200);
    assertThat(wire.get("/api/posts", "Host: localhost.example.org").status()).isEqualTo(403);
    assertThat(wire.get("/api/posts.csv", "Sec-Fetch-Site: cross-site").status()).isEqualTo(403);
    assertThat(wire.post("/api/score", text, "Origin: http://example.org").status()).isEqualTo(403);
    assertThat(wire.post("/api/score", text, "Content-Type: text/plain").status()).isEqualTo(415);
    assertThat(wire.post("/api/score", "{").status()).isEqualTo(400);
    assertThat(wire.post("/api/score", text.replace("да", "д".repeat(5001))).status())
        .isEqualTo(413);
    for (String call :
        List.of(
            "overview?from=5&to=5",
            "overview?to=5",
            "overview?count=x",
            "posts?cursor=1",
            "posts?limit=0")) {
      Wire.Answer answer = wire.get("/api/" + call);
      assertThat(answer.status()).as(call).isEqualTo(400);
      assertThat(answer.body()).contains("must be");
    }
    JsonNode widest = wire.get("/api/overview?from=0&to=7000000000000").json();
    assertThat(widest.get("steps").size()).isLessThan(106);
  }
}
