package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The rules, the Grafana dashboard and the probes, against a service that has only just started.
 */
class DeployIT {
  private static final String TOKEN = UUID.randomUUID().toString();
  private static final Duration LIMIT = Duration.ofSeconds(90);
  private static final Pattern SELECTOR = Pattern.compile("(\\w+)\\{([^}]*)}");
  private static final Pattern MATCHER = Pattern.compile("(\\w+)([=!~]+)(\"[^\"]*\")");
  private static final Pattern GROUPING = Pattern.compile("\\bby \\(([^)]*)\\)");

  /** Prometheus adds these itself, as it does the metric {@code up}. */
  private static final Set<String> TARGET_LABELS = Set.of("job", "instance", "expected_device");

  private static final Service SERVICE = new Service();
  private static String url;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    HttpServer webhook =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    webhook.start();
    SERVICE.<AutoCloseable>own(() -> webhook.stop(0));
    Map<String, String> environment =
        Map.of(
            "MOLVA_DATA_DIR",
            folder.toString(),
            "MOLVA_KAFKA_PORT",
            "0",
            "MOLVA_HTTP_PORT",
            "0",
            "MOLVA_HTTP_TOKEN",
            TOKEN,
            "MOLVA_GROUP_INSTANCE_ID",
            "molva-0",
            "MOLVA_ALERTS_WEBHOOK",
            "http://localhost:" + webhook.getAddress().getPort());
    Settings settings = new Settings(Sources.merge(null, environment, Map.of()));
    url = SERVICE.start(settings, settings::scorer).url();
  }

  @AfterAll
  static void stop() {
    SERVICE.close();
  }

  @Test
  void theProbesPassWithNoToken() throws IOException {
    Set<String> paths = DeployFiles.find("/health/\\w+");
    assertThat(paths).hasSize(2);
    for (String path : paths) {
      await().atMost(LIMIT).until(() -> Launcher.get(url + path).statusCode() == 200);
    }
  }

  @Test
  void everyMetricThatIsNamedExists() throws IOException {
    Set<String> named = DeployFiles.find("\\b(molva|kafka|jvm|process)_[a-z_]+");
    assertThat(named).hasSizeGreaterThan(15);
    await()
        .atMost(LIMIT)
        .untilAsserted(
            () -> assertThat(named).isSubsetOf(scrape().stream().map(DeployIT::metric).toList()));
  }

  @Test
  void everyQuerySelectsAndGroupsByLabelsThatExist() throws IOException {
    List<String> queries = DeployFiles.tree("prometheus/rules.yml").findValuesAsText("expr");
    queries.addAll(DeployFiles.tree("grafana/dashboards/molva.json").findValuesAsText("expr"));
    assertThat(queries).hasSizeGreaterThan(30);
    await()
        .atMost(LIMIT)
        .untilAsserted(
            () -> {
              List<String> series = scrape();
              assertThat(queries).allSatisfy(query -> check(query, series));
            });
  }

  private static void check(String query, List<String> series) {
    List<String> selected = new ArrayList<>();
    for (MatchResult selector : SELECTOR.matcher(query).results().toList()) {
      if (!selector.group(1).equals("up")) {
        List<String> wanted =
            MATCHER
                .matcher(selector.group(2))
                .results()
                .filter(matcher -> !TARGET_LABELS.contains(matcher.group(1)))
                .map(
                    matcher ->
                        matcher.group(2).equals("=") ? matcher.group() : matcher.group(1) + "=")
                .toList();
        List<String> found =
            series.stream()
                .filter(line -> metric(line).equals(selector.group(1)))
                .filter(line -> wanted.stream().allMatch(line::contains))
                .toList();
        assertThat(found).as(selector.group()).isNotEmpty();
        selected.addAll(found);
      }
    }
    GROUPING
        .matcher(query)
        .results()
        .flatMap(grouping -> Pattern.compile(", ").splitAsStream(grouping.group(1)))
        .filter(label -> !TARGET_LABELS.contains(label))
        .forEach(
            label -> assertThat(selected).as(query).allMatch(line -> line.contains(label + "=")));
  }

  private static String metric(String line) {
    return line.replaceFirst("[{ ].*", "");
  }

  /** As the scrape jobs do it. */
  private static List<String> scrape() throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/metrics"))
            .header("Authorization", "Bearer " + TOKEN)
            .build();
    HttpResponse<String> response =
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode()).isEqualTo(200);
    return response.body().lines().filter(line -> !line.startsWith("#")).toList();
  }
}
