package dev.molva.stream;

import dev.molva.SetupException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Refuses topics whose settings would lose results, or stop the stream at some later record. What
 * only limits a replay is a warning.
 */
public final class TopicCheck {
  private static final Logger LOG = LoggerFactory.getLogger(TopicCheck.class);

  /** The largest scored event, with its key and framing. Kafka's default is a little more. */
  private static final int SCORED_BYTES = 1016 * 1024;

  /** The kept part of a value, with its key and headers. */
  private static final int REJECTED_BYTES = 400 * 1024;

  private final Admin admin;
  private final List<String> faults = new ArrayList<>();

  private TopicCheck(Admin admin) {
    this.admin = admin;
  }

  /** A topic that is missing, or that this user may not describe, is passed over. */
  public static void run(Admin admin, Topics topics, boolean withSchemas) {
    TopicCheck check = new TopicCheck(admin);
    topics.inputs().forEach(check::input);
    check.log(topics.scored(), SCORED_BYTES);
    check.log(topics.rejected(), REJECTED_BYTES);
    check.log(topics.alerts(), 0);
    check.table(topics.brandSentiment());
    if (withSchemas) {
      check.table(topics.schemas());
      check.onePartition(topics.schemas());
    }
    if (!check.faults.isEmpty()) {
      throw new SetupException(
          "Change these with kafka-configs, or choose another molva.topic.prefix: "
              + String.join("; ", check.faults));
    }
  }

  private void input(String topic) {
    if (config(topic).filter(TopicCheck::isCompacted).isPresent()) {
      LOG.warn(
          "{} is compacted: of the posts that share a key, Molva may see only the last", topic);
    }
  }

  /** A topic whose every record matters. */
  private void log(String topic, int bytes) {
    config(topic)
        .ifPresent(
            config -> {
              if (isCompacted(config)) {
                faults.add(topic + " needs cleanup.policy=delete, or it will drop records");
              }
              if (number(config, TopicConfig.MAX_MESSAGE_BYTES_CONFIG, bytes) < bytes) {
                faults.add(topic + " needs max.message.bytes=" + bytes + " or more");
              }
            });
  }

  /** A topic whose last record under each key must stay for good. */
  private void table(String topic) {
    config(topic)
        .filter(config -> policy(config).contains(TopicConfig.CLEANUP_POLICY_DELETE))
        .filter(
            config ->
                number(config, TopicConfig.RETENTION_MS_CONFIG, -1) >= 0
                    || number(config, TopicConfig.RETENTION_BYTES_CONFIG, -1) >= 0)
        .ifPresent(
            config -> faults.add(topic + " needs cleanup.policy=compact, or it will expire"));
  }

  private void onePartition(String topic) {
    if (partitions(admin, topic).orElse(1) > 1) {
      faults.add(topic + " must be made anew, with one partition");
    }
  }

  /** Empty if the topic is missing, or this user may not describe it. */
  public static Optional<Integer> partitions(Admin admin, String topic) {
    return await(topic, admin.describeTopics(List.of(topic)).allTopicNames())
        .map(all -> all.get(topic))
        .map(description -> description.partitions().size());
  }

  private static boolean isCompacted(Config config) {
    return policy(config).contains(TopicConfig.CLEANUP_POLICY_COMPACT);
  }

  private static String policy(Config config) {
    return value(config, TopicConfig.CLEANUP_POLICY_CONFIG).orElse("");
  }

  /** Services that only speak Kafka's protocol leave some settings out. */
  private static long number(Config config, String key, long fallback) {
    return value(config, key).map(Long::valueOf).orElse(fallback);
  }

  private static Optional<String> value(Config config, String key) {
    return Optional.ofNullable(config.get(key)).map(ConfigEntry::value);
  }

  private Optional<Config> config(String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    return await(topic, admin.describeConfigs(List.of(resource)).all())
        .map(all -> all.get(resource));
  }

  private static <T> Optional<T> await(String topic, KafkaFuture<T> result) {
    try {
      return Optional.of(result.get());
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
        LOG.warn("The settings of {} are not checked: {}", topic, e.getMessage());
      }
      return Optional.empty();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
