package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.molva.SetupException;
import dev.molva.serde.Json;
import dev.molva.stream.TopicWriter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From posts to a chat's webhook, through the real service. */
class AlertsIT {
  private static final String SECRET = "T0PSECRET";

  @TempDir Path folder;
  private final List<String> delivered = new CopyOnWriteArrayList<>();
  private final AtomicInteger failed = new AtomicInteger();
  private volatile boolean chatIsUp;

  @Test
  void shouldCarryOnlyCommittedAlertsOnceAndOutlastTheChatsOutage() throws IOException {
    HttpServer chat =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    chat.createContext("/" + SECRET, this::answer);
    chat.start();
    Map<String, String> options =
        Map.of(
            "molva.model", "socal",
            "molva.kafka.port", "0",
            "molva.alerts.webhook",
                "http://127.0.0.1:%d/%s".formatted(chat.getAddress().getPort(), SECRET));
    try {
      try (ServiceProcess service = new ServiceProcess(folder, options, "")) {
        String servers = EmbeddedServers.of(service);
        spike(servers, "ВТБ");
        service.awaitThat(() -> failed.get() >= 2);

        // The stream goes on while the chat is down.
        writeStrays(servers);
        spike(servers, "МТС");
        Launcher molva = new Launcher(folder, List.of("--bootstrap-servers", servers));
        service.awaitThat(
            () -> molva.run("tail", "alerts", "--from-beginning", "--exit").out().contains("mts"));

        chatIsUp = true;
        service.awaitThat(() -> delivered.size() >= 2);
        assertThat(service.log()).contains("webhook").doesNotContain(SECRET, "Ужасное");
      }
      // The cool-down and the webhook's place both outlive a restart.
      try (ServiceProcess service = new ServiceProcess(folder, options, "")) {
        String servers = EmbeddedServers.of(service);
        spike(servers, "ВТБ");
        spike(servers, "Билайн");
        service.awaitThat(() -> delivered.size() >= 3);
      }
    } finally {
      chat.stop(0);
    }
    assertThat(delivered)
        .extracting(text -> text.split("`", -1)[1])
        .containsExactly("vtb", "mts", "beeline");
    assertThat(delivered.get(0)).contains("`app`", "Ужасное приложение ВТБ, ＠channel");
  }

  @Test
  void shouldRefuseABadUrlWithoutQuotingIt() {
    Settings settings = new Settings(Map.of("molva.alerts.webhook", "chat/hooks/" + SECRET));
    assertThatThrownBy(() -> Streaming.webhook(settings, Map.of(), null, null))
        .isInstanceOf(SetupException.class)
        .hasMessage("molva.alerts.webhook must be an http or https URL")
        .hasNoCause();
  }

  /** While it is down, it drops one connection and then answers 503. */
  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String text = Json.parse(exchange.getRequestBody().readAllBytes()).get("text").asText();
      if (!chatIsUp) {
        if (failed.getAndIncrement() > 0) {
          exchange.sendResponseHeaders(503, -1);
        }
      } else if (text.contains("refused")) {
        exchange.sendResponseHeaders(400, -1);
      } else {
        exchange.sendResponseHeaders(200, -1);
        delivered.add(text);
      }
    }
  }

  /** A calm day, and then an outage. */
  private static void spike(String servers, String brand) {
    Instant now = Instant.now();
    try (TopicWriter writer = new TopicWriter(Map.of("bootstrap.servers", servers))) {
      for (int i = 80; i > -40; i--) {
        String post =
            "{\"created_at\":\"%s\",\"text\":\"%s приложение %s, @channel\"}"
                .formatted(
                    now.minus(Duration.ofMinutes(20L * Math.max(0, i))),
                    i > 0 && i % 2 == 0 ? "Отличное" : "Ужасное",
                    brand);
        writer.send("molva.tweets", now.toEpochMilli(), "key" + i, post.getBytes(UTF_8));
      }
      writer.flush();
    }
  }

  /** None of these must be delivered, or hold up the alerts behind it. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private static void writeStrays(String servers) {
    try (KafkaProducer<String, String> producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", servers, "transactional.id", "strays"),
            new StringSerializer(),
            new StringSerializer())) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(alert("aborted", Instant.now()));
      producer.flush();
      producer.abortTransaction();
      producer.beginTransaction();
      producer.send(alert("stale", Instant.now().minus(Duration.ofHours(2))));
      producer.send(alert("refused", Instant.now()));
      producer.send(new ProducerRecord<>("molva.alerts", "no alert", "{}"));
      producer.commitTransaction();
    }
  }

  private static ProducerRecord<String, String> alert(String brand, Instant time) {
    String alert =
        "{\"brand\":\"%s\",\"start\":\"%s\",\"end\":\"%s\"}".formatted(brand, time, time);
    return new ProducerRecord<>("molva.alerts", null, time.toEpochMilli(), brand, alert);
  }
}
