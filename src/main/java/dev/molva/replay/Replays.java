package dev.molva.replay;

import dev.molva.SetupException;
import dev.molva.serde.Json;
import dev.molva.stream.StreamSettings;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.streams.StreamsConfig;

/**
 * The replays of one live service, as Kafka holds them. Every topic, group and transaction of a
 * replay has a name that starts with {@code PREFIX.replay.NAME.}, and nothing else has.
 */
public final class Replays implements AutoCloseable {
  private static final String NAME = "[A-Za-z0-9][A-Za-z0-9_-]{0,63}";
  private static final String PLAN = ".plan";
  private static final int LARGEST_MESSAGE_BYTES = 1 << 20;

  /** A little over the time for which a killed process still counts as a member of its group. */
  private static final Duration LONGEST_LEAVE = Duration.ofSeconds(15);

  private final StreamSettings live;
  private final Admin admin;

  public Replays(StreamSettings live) {
    this.live = live;
    admin = Admin.create(new HashMap<>(live.kafka()));
  }

  StreamSettings live() {
    return live;
  }

  /** Fixes where a new replay will stop, and creates its topics. */
  public Plan begin(String name, Plan.Range range, Plan.Setup setup) {
    Topics own = topics(name);
    if (!topicsOf(name).isEmpty()) {
      throw new SetupException(
          "There is a replay named %s. Use --resume or --clean, or another --name".formatted(name));
    }
    List<String> read = new ArrayList<>(live.topics().inputs());
    read.add(live.topics().rejected());
    Map<String, Long> ends = new HashMap<>();
    try (TopicReader reader = new TopicReader(live.kafka(), read, true)) {
      reader.ends().forEach((partition, end) -> ends.put(partition.toString(), end));
    }
    // Kept until they are cleaned up: a promotion of what retention had left would be partial.
    Map<String, String> kept =
        Map.of(
            TopicConfig.CLEANUP_POLICY_CONFIG,
            TopicConfig.CLEANUP_POLICY_DELETE,
            TopicConfig.RETENTION_MS_CONFIG,
            "-1",
            TopicConfig.RETENTION_BYTES_CONFIG,
            "-1",
            TopicConfig.MAX_MESSAGE_BYTES_CONFIG,
            String.valueOf(LARGEST_MESSAGE_BYTES));
    Map<String, String> compacted =
        Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);
    await(
        admin
            .createTopics(
                List.of(
                    topic(own.scored(), live.statePartitions(), kept),
                    topic(own.rejected(), 1, kept),
                    topic(own.brandSentiment(), 1, compacted),
                    topic(own.prefix() + PLAN, 1, compacted)))
            .all(),
        "create the topics of the replay");
    return save(
        new Plan(name, range, setup, System.currentTimeMillis(), ends, Plan.Stage.UNFINISHED, 0));
  }

  private static NewTopic topic(String name, int partitions, Map<String, String> configs) {
    return new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(configs);
  }

  Plan save(Plan plan) {
    try (TopicWriter writer = new TopicWriter(live.kafka())) {
      writer.send(
          topics(plan.name()).prefix() + PLAN,
          System.currentTimeMillis(),
          plan.name(),
          Json.bytes(Json.MAPPER.valueToTree(plan)));
      writer.flush();
    }
    return plan;
  }

  public Plan plan(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  private Optional<Plan> find(String name) {
    String topic = topics(name).prefix() + PLAN;
    List<byte[]> saved = new ArrayList<>();
    if (exists(topic)) {
      try (TopicReader reader = new TopicReader(live.kafka(), List.of(topic), true)) {
        reader.readToEnd(record -> saved.add(record.value()));
      }
    }
    try {
      return saved.isEmpty()
          ? Optional.empty()
          : Optional.of(Json.MAPPER.readValue(saved.get(saved.size() - 1), Plan.class));
    } catch (IOException e) {
      throw new SetupException(topic + " does not hold a plan that this Molva can read", e);
    }
  }

  /** In the order of their names. */
  public List<Plan> all() {
    return allTopics().stream()
        .filter(topic -> topic.startsWith(commonPrefix()))
        .map(topic -> topic.substring(commonPrefix().length()))
        .filter(rest -> rest.matches(NAME + "\\" + PLAN))
        .map(rest -> rest.substring(0, rest.length() - PLAN.length()))
        .sorted()
        .flatMap(name -> find(name).stream())
        .toList();
  }

  /** Deletes a replay's topics and offsets. What it has promoted stays. */
  public void clean(String name) {
    List<String> topics = topicsOf(name);
    if (topics.isEmpty()) {
      throw unknown(name);
    }
    for (Instant limit = Instant.now().plus(LONGEST_LEAVE); !deleteGroup(name); ) {
      if (Instant.now().isAfter(limit)) {
        throw new SetupException("The replay " + name + " is still running. Stop it first");
      }
      LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
    }
    await(admin.deleteTopics(topics).all(), "delete the topics of the replay");
  }

  private boolean deleteGroup(String name) {
    try {
      await(admin.deleteConsumerGroups(List.of(applicationId(name))).all(), "delete its offsets");
      return true;
    } catch (SetupException e) {
      if (e.getCause() instanceof GroupNotEmptyException) {
        return false;
      }
      if (e.getCause() instanceof GroupIdNotFoundException) {
        return true;
      }
      throw e;
    }
  }

  /** The live inputs, and outputs of its own. */
  Topics topics(String name) {
    if (!name.matches(NAME)) {
      throw new SetupException("A replay's name is up to 64 Latin letters, digits, _ and -");
    }
    return new Topics(commonPrefix() + name, live.topics().inputs());
  }

  /** The live settings, but for everything that would give a replay the live service's identity. */
  StreamSettings stream(String name, Path stateFolder) {
    Map<String, String> kafka = new HashMap<>(live.kafka());
    kafka
        .keySet()
        .removeIf(
            key ->
                key.endsWith(CommonClientConfigs.GROUP_INSTANCE_ID_CONFIG)
                    || key.endsWith(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG));
    kafka.remove(StreamsConfig.APPLICATION_SERVER_CONFIG);
    kafka.put(StreamsConfig.APPLICATION_ID_CONFIG, applicationId(name));
    kafka.put(StreamsConfig.STATE_DIR_CONFIG, stateFolder.toString());
    kafka.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    // Nobody waits on a single event, and each commit costs the shared broker a sync.
    kafka.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, "500");
    // A resumed replay takes the place of a killed one at once.
    kafka.put(CommonClientConfigs.GROUP_INSTANCE_ID_CONFIG, "replay");
    return live.forReplay(topics(name), kafka);
  }

  private String applicationId(String name) {
    return topics(name).prefix() + ".stream";
  }

  private String commonPrefix() {
    return live.topics().prefix() + ".replay.";
  }

  boolean exists(String topic) {
    return allTopics().contains(topic);
  }

  private List<String> topicsOf(String name) {
    String start = topics(name).prefix() + ".";
    return allTopics().stream().filter(topic -> topic.startsWith(start)).toList();
  }

  private Set<String> allTopics() {
    return await(admin.listTopics().names(), "list the topics");
  }

  private static SetupException unknown(String name) {
    return new SetupException("There is no replay named " + name + ". See molva replay --list");
  }

  private static <T> T await(KafkaFuture<T> result, String action) {
    try {
      return result.toCompletionStage().toCompletableFuture().join();
    } catch (CompletionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new SetupException("Cannot " + action + ": " + cause.getMessage(), cause);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}
