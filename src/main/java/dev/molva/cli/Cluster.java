package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.embedded.EmbeddedBroker;
import dev.molva.embedded.TopicRegistry;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.RegistryClient;
import dev.molva.serde.Values;
import dev.molva.stream.TopicCheck;
import dev.molva.stream.Topics;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.avro.generic.GenericRecord;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;

/** A command's connection to Kafka and to whichever registry the settings name. */
final class Cluster implements AutoCloseable {
  private static final String SERVERS = CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG;
  private static final int CONTACT_TIMEOUT_MS = 10_000;

  private final Settings settings;
  private final Map<String, String> kafka;
  private final Admin admin;
  private @Nullable TopicRegistry ownRegistry;

  /** With no servers given, this is the embedded broker of a service on this host. */
  Cluster(Settings settings) {
    this.settings = settings;
    kafka = settings.kafka();
    kafka.putIfAbsent(SERVERS, EmbeddedBroker.HOST + ":" + settings.port(Setting.KAFKA_PORT));
    String failure = "Cannot reach Kafka at " + kafka.get(SERVERS) + ": ";
    try {
      admin = Admin.create(new HashMap<>(kafka));
    } catch (KafkaException e) {
      if (isAboutJaas(e)) {
        // Kafka's message, and so the cause, quotes the word that it stumbled on.
        throw new SetupException(
            "sasl.jaas.config is missing or malformed. It must be like: org.apache.kafka.common"
                + ".security.scram.ScramLoginModule required username=\"me\" password=\"...\";");
      }
      throw new SetupException(failure + Molva.rootMessage(e), e);
    }
    try {
      admin
          .describeCluster(new DescribeClusterOptions().timeoutMs(CONTACT_TIMEOUT_MS))
          .nodes()
          .get();
    } catch (ExecutionException | InterruptedException e) {
      admin.close(Duration.ZERO);
      throw new SetupException(failure + Molva.rootMessage(e) + hint(e), e);
    }
  }

  private static boolean isAboutJaas(Throwable failure) {
    return Arrays.stream(ExceptionUtils.getRootCause(failure).getStackTrace())
        .anyMatch(frame -> frame.getClassName().contains("security.Jaas"));
  }

  /** A client that speaks another protocol than the listener only ever times out. */
  private String hint(Exception failure) {
    if (!isExternal(settings)) {
      return ". Is molva run going?";
    }
    return failure.getCause() instanceof TimeoutException
        ? ". Check the address, and that security.protocol is the listener's."
        : "";
  }

  static boolean isExternal(Settings settings) {
    return settings.values().containsKey(SERVERS);
  }

  Map<String, String> kafka() {
    return kafka;
  }

  Topics topics() {
    return settings.topics();
  }

  /** Then checks them all, since new ones take the broker's defaults. */
  void createMissingTopics() {
    topics().createMissing(admin, settings.number(Setting.PARTITIONS, 1, 10_000), isOwnRegistry());
    TopicCheck.run(admin, topics(), isOwnRegistry());
  }

  Optional<Integer> partitions(String topic) {
    return TopicCheck.partitions(admin, topic);
  }

  /** The embedded registry, which is used unless another is named. */
  Optional<TopicRegistry> ownRegistry() {
    if (ownRegistry == null && isOwnRegistry()) {
      ownRegistry = new TopicRegistry(kafka, topics());
    }
    return Optional.ofNullable(ownRegistry);
  }

  private boolean isOwnRegistry() {
    return !kafka.containsKey(RegistryClient.URL);
  }

  Values values() {
    String className = settings.text(Setting.SERDE);
    Serde<GenericRecord> avro =
        className.isEmpty()
            ? ownRegistry()
                .map(AvroSerde::new)
                .orElseGet(() -> new AvroSerde(new RegistryClient(kafka)))
            : Values.serde(className, kafka);
    return new Values(
        avro, settings.choice(Setting.FORMAT, Values.Format.class), Feeds.fields(settings));
  }

  @Override
  public void close() {
    if (ownRegistry != null) {
      ownRegistry.close();
    }
    admin.close(Duration.ZERO);
  }
}
