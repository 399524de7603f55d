package dev.molva.stream;

import dev.molva.SetupException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TopicExistsException;

/**
 * The names of Molva's topics.
 *
 * @param inputs if empty, the tweets and reviews topics
 */
public record Topics(String prefix, List<String> inputs) {
  public static final String TWEET = "tweet";
  public static final String REVIEW = "review";

  private static final Map<String, String> COMPACTED =
      Map.of(TopicConfig.CLEANUP_POLICY_CONFIG, TopicConfig.CLEANUP_POLICY_COMPACT);

  public Topics {
    inputs = inputs.isEmpty() ? List.of(prefix + ".tweets", prefix + ".reviews") : inputs;
  }

  public String scored() {
    return prefix + ".scored";
  }

  public String brandSentiment() {
    return prefix + ".brand-sentiment";
  }

  public String alerts() {
    return prefix + ".alerts";
  }

  public String rejected() {
    return prefix + ".rejected";
  }

  /** Where the embedded registry keeps its schemas. */
  public String schemas() {
    return prefix + ".schemas";
  }

  /** The source of a post that names none. */
  public String defaultSource(String topic) {
    return topic.equals(prefix + ".tweets")
        ? TWEET
        : topic.equals(prefix + ".reviews") ? REVIEW : topic;
  }

  /** The input topic that a source belongs on, or else the first. */
  public String inputFor(String source) {
    return inputs.stream()
        .filter(topic -> defaultSource(topic).equals(source))
        .findFirst()
        .orElse(inputs.get(0));
  }

  /** Creates those that do not exist, with the cluster's own replication factor. */
  public void createMissing(Admin admin, int partitions, boolean withSchemas) {
    List<NewTopic> wanted = new ArrayList<>();
    inputs.forEach(input -> wanted.add(topic(input, partitions)));
    wanted.add(topic(scored(), partitions));
    wanted.add(topic(rejected(), 1));
    wanted.add(topic(alerts(), 1));
    wanted.add(topic(brandSentiment(), 1).configs(COMPACTED));
    if (withSchemas) {
      wanted.add(topic(schemas(), 1).configs(COMPACTED));
    }
    Optional<Set<String>> existing = await(admin.listTopics().names(), "reach Kafka");
    wanted.removeIf(topic -> existing.orElseThrow().contains(topic.name()));
    admin.createTopics(wanted).values().forEach((name, made) -> await(made, "create " + name));
  }

  private static NewTopic topic(String name, int partitions) {
    return new NewTopic(name, Optional.of(partitions), Optional.empty());
  }

  private static <T> Optional<T> await(KafkaFuture<T> result, String action) {
    try {
      return Optional.ofNullable(result.get());
    } catch (ExecutionException e) {
      if (e.getCause() instanceof TopicExistsException) {
        return Optional.empty();
      }
      throw new SetupException("Cannot " + action + ": " + e.getMessage(), e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }
}
