package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.molva.SetupException;
import dev.molva.embedded.EmbeddedBroker;
import dev.molva.serde.Certificate;
import dev.molva.serde.StubRegistry;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.apache.kafka.common.security.scram.ScramLoginModule;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A broker and a registry that ask who is calling. Every secret here has "hunter" in it. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SecurityIT {
  private static final String PASSWORD = "kafka-hunter2";
  private static final Map<String, String> ADDRESSES = new HashMap<>();

  @TempDir static Path folder;
  private static Certificate certificate;
  private static EmbeddedBroker broker;

  @BeforeAll
  static void startBroker() throws Exception {
    certificate = Certificate.make(folder);
    for (String protocol : List.of("SASL_PLAINTEXT", "SASL_SSL", "SSL")) {
      try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        ADDRESSES.put(protocol, "127.0.0.1:" + free.getLocalPort());
      }
    }
    broker = new EmbeddedBroker(folder.resolve("kafka"), 0, SecurityIT::addListeners);
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()))) {
      for (ScramMechanism kind :
          List.of(ScramMechanism.SCRAM_SHA_256, ScramMechanism.SCRAM_SHA_512)) {
        ScramCredentialInfo info = new ScramCredentialInfo(kind, 4096);
        admin
            .alterUserScramCredentials(
                List.of(new UserScramCredentialUpsertion("me", info, PASSWORD)))
            .all()
            .get();
      }
    }
  }

  private static void addListeners(Properties properties) {
    ADDRESSES.forEach(
        (protocol, address) -> {
          for (String key : List.of("listeners", "advertised.listeners")) {
            properties.put(key, properties.get(key) + "," + protocol + "://" + address);
          }
        });
    properties.put(
        "listener.security.protocol.map",
        "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL,SASL_PLAINTEXT:SASL_PLAINTEXT");
    properties.put("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512");
    for (String listener : List.of("listener.name.sasl_plaintext.", "listener.name.sasl_ssl.")) {
      properties.put(
          listener + "plain.sasl.jaas.config",
          PlainLoginModule.class.getName() + " required user_me=\"" + PASSWORD + "\";");
      for (String scram : List.of("scram-sha-256", "scram-sha-512")) {
        properties.put(
            listener + scram + ".sasl.jaas.config",
            ScramLoginModule.class.getName() + " required;");
      }
    }
    properties.put("listener.name.ssl.ssl.client.auth", "required");
    properties.putAll(store("ssl.keystore"));
    properties.putAll(store("ssl.truststore"));
  }

  @AfterAll
  static void stopBroker() throws IOException {
    broker.close();
  }

  @ParameterizedTest
  @CsvSource({
    "SASL_PLAINTEXT, PLAIN",
    "SASL_SSL, PLAIN",
    "SASL_PLAINTEXT, SCRAM-SHA-256",
    "SASL_SSL, SCRAM-SHA-512",
    "SSL,"
  })
  void shouldCreateWriteAndRead(String protocol, String mechanism) {
    String post = protocol + " " + mechanism;
    try (Cluster cluster = connect(client(protocol, mechanism, PASSWORD))) {
      cluster.createMissingTopics();
      List<String> read = new ArrayList<>();
      try (TopicReader reader =
          new TopicReader(cluster.kafka(), cluster.topics().inputs(), false)) {
        send(cluster, post);
        reader.readToEnd(record -> read.add(new String(record.value(), UTF_8)));
      }
      assertThat(read).containsExactly(post);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SASL_SSL, PLAIN, wrong-hunter3, , Invalid username or password",
    "SASL_SSL, SCRAM-SHA-512, wrong-hunter3, , invalid credentials",
    "SASL_SSL, PLAIN, 'a\" hunter3 \"b', , sasl.jaas.config is missing or malformed",
    "SASL_SSL, PLAIN, kafka-hunter2, ssl.truststore., certification path",
    "SSL, , , ssl.keystore., Cannot reach Kafka"
  })
  void shouldSayWhyItIsRefusedWithoutTheSecret(
      String protocol, String mechanism, String password, String leftOut, String cause) {
    Map<String, String> settings = client(protocol, mechanism, password);
    settings.keySet().removeIf(key -> leftOut != null && key.startsWith(leftOut));
    Throwable thrown = catchThrowable(() -> connect(settings).close());
    assertThat(thrown).isInstanceOf(SetupException.class).hasMessageContaining(cause);
    assertThat(ExceptionUtils.getStackTrace(thrown)).doesNotContain("hunter");
  }

  @Test
  void shouldNotShowASecretThatRanOnToAnotherLine() throws IOException {
    Path file = Files.writeString(folder.resolve("broken"), "ssl.keystore.key=-----\nMIIhunter2+x");
    assertThat(catchThrowable(() -> Sources.merge(file, Map.of(), Map.of())))
        .hasMessageContaining("backslash")
        .hasMessageNotContaining("hunter");
  }

  @Test
  void shouldRunOnASecuredClusterAndLogNoSecretAndNoText() throws Exception {
    String userInfo = "me:registry-hunter2";
    String encoded = Base64.getEncoder().encodeToString(userInfo.getBytes(UTF_8));
    Path secrets = Files.writeString(folder.resolve("secrets"), "password=" + PASSWORD);
    Map<String, String> settings =
        client("SASL_SSL", "SCRAM-SHA-512", "${file:" + secrets + ":password}");
    settings.put("config.providers", "file");
    settings.put(
        "config.providers.file.class",
        "org.apache.kafka.common.config.provider.FileConfigProvider");
    settings.put("molva.topic.prefix", "quiet");
    settings.put("molva.state.partitions", "1");
    settings.putAll(store("schema.registry.ssl.truststore"));
    settings.putAll(store("schema.registry.ssl.keystore"));
    try (StubRegistry registry = StubRegistry.withTls(certificate, true)) {
      registry.require("Basic " + encoded);
      settings.put("schema.registry.url", registry.url().replace("//", "//" + userInfo + "@"));
      ServiceProcess service =
          new ServiceProcess(folder, settings, "-Dorg.slf4j.simpleLogger.defaultLogLevel=debug");
      try (service;
          Cluster cluster = connect(settings)) {
        service.awaitThat(() -> service.log().contains("Molva is running"));
        registry.answerWith(503);
        send(
            cluster,
            "{\"text\":\"canary: ВТБ ужасен\"}",
            "{\"text\":\"canary\",\"created_at\":\"canary\"}",
            "{\"text\":canary}",
            "\0\0\0\0\1canary");
        service.awaitThat(() -> service.log().contains("answered 503"));
        registry.answerWith(200);
        Topics topics = cluster.topics();
        List<Object> events = new ArrayList<>();
        try (TopicReader reader =
            new TopicReader(cluster.kafka(), List.of(topics.scored(), topics.rejected()), true)) {
          service.awaitThat(
              () -> {
                reader.readToEnd(events::add);
                return events.size() == 4;
              });
        }
      }
      String log = service.log();
      assertThat(log.contains("DEBUG")).isTrue();
      assertThat(log.lines())
          .filteredOn(
              line -> Stream.of("hunter", encoded, "canary", "ужас").anyMatch(line::contains))
          .isEmpty();
    }
  }

  private static Map<String, String> client(String protocol, String mechanism, String password) {
    Map<String, String> settings = new HashMap<>(store("ssl.truststore"));
    settings.put("bootstrap.servers", ADDRESSES.get(protocol));
    settings.put("security.protocol", protocol);
    settings.put("molva.partitions", "1");
    if (mechanism == null) {
      settings.putAll(store("ssl.keystore"));
    } else {
      Class<?> module = mechanism.equals("PLAIN") ? PlainLoginModule.class : ScramLoginModule.class;
      settings.put("sasl.mechanism", mechanism);
      settings.put(
          "sasl.jaas.config",
          module.getName() + " required username=\"me\" password=\"" + password + "\";");
    }
    return settings;
  }

  private static Map<String, String> store(String prefix) {
    return Map.of(
        prefix + ".location",
        certificate.store().toString(),
        prefix + ".password",
        Certificate.PASSWORD);
  }

  private static Cluster connect(Map<String, String> settings) {
    return new Cluster(new Settings(Sources.merge(null, Map.of(), settings)));
  }

  private static void send(Cluster cluster, String... values) {
    try (TopicWriter writer = new TopicWriter(cluster.kafka())) {
      for (String value : values) {
        String topic = cluster.topics().inputs().get(0);
        writer.send(topic, System.currentTimeMillis(), "key", value.getBytes(UTF_8));
      }
      writer.flush();
    }
  }
}
