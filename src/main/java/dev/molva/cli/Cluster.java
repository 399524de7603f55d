package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.embedded.EmbeddedBroker;
import dev.molva.embedded.TopicRegistry;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.RegistryClient;
import dev.molva.serde.Values;
import dev.molva.stream.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.KafkaException;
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
    String hint = isExternal(settings) ? "" : ". Is molva run going?";
    kafka.putIfAbsent(SERVERS, EmbeddedBroker.HOST + ":" + settings.port(Setting.KAFKA_PORT));
    String failure = "Cannot reach Kafka at " + kafka.get(SERVERS) + ": ";
    try {
      admin = Admin.create(new HashMap<>(kafka));
    } catch (KafkaException e) {
      throw new SetupException(failure + Molva.rootMessage(e), e);
    }
    try {
      admin
          .describeCluster(new DescribeClusterOptions().timeoutMs(CONTACT_TIMEOUT_MS))
          .nodes()
          .get();
    } catch (ExecutionException | InterruptedException e) {
      admin.close(Duration.ZERO);
      throw new SetupException(failure + Molva.rootMessage(e) + hint, e);
    }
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

  void createMissingTopics() {
    topics().createMissing(admin, settings.number(Setting.PARTITIONS, 1, 10_000), isOwnRegistry());
  }

  /** The embedded registry, which is used unless another is named. */
  Optional<TopicRegistry> ownRegistry() {
    if (ownRegistry == null && isOwnRegistry()) {
      ownRegistry = new TopicRegistry(kafka, topics().schemas());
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
    return new Values(avro, settings.choice(Setting.FORMAT, Values.Format.class), Feeds.fields(settings));
  }

  @Override
  public void close() {
    if (ownRegistry != null) {
      ownRegistry.close();
    }
    admin.close(Duration.ZERO);
  }
}
