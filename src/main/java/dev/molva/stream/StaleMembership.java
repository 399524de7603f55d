package dev.molva.stream;

import dev.molva.SetupException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberToRemove;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyDescription;

/**
 * Streams creates changelog topics only while it assigns tasks, and a static member that comes back
 * after a kill skips that. With a store that is new since then, it would wait for ever.
 */
final class StaleMembership {
  private StaleMembership() {}

  /** Takes this instance's predecessor out of the group, if a changelog is missing. */
  static void endIfStoresAreNew(Topology topology, StreamsConfig config) {
    String group = config.getString(StreamsConfig.APPLICATION_ID_CONFIG);
    String key = CommonClientConfigs.GROUP_INSTANCE_ID_CONFIG;
    Object firstThread = config.getMainConsumerConfigs(group, group, 1).get(key);
    if (firstThread == null) {
      return;
    }
    Pattern anyThread =
        Pattern.compile(Pattern.quote(firstThread.toString().replaceFirst("1$", "")) + "\\d+");
    try (Admin admin = Admin.create(config.getAdminConfigs(group + "-membership"))) {
      Set<String> topics = admin.listTopics().names().get();
      if (stores(topology).stream()
          .allMatch(s -> topics.contains(group + "-" + s + "-changelog"))) {
        return;
      }
      List<MemberToRemove> own =
          Objects.requireNonNull(
                  admin.describeConsumerGroups(List.of(group)).all().get().get(group))
              .members()
              .stream()
              .flatMap(member -> member.groupInstanceId().stream())
              .filter(anyThread.asMatchPredicate())
              .map(MemberToRemove::new)
              .toList();
      if (!own.isEmpty()) {
        admin
            .removeMembersFromConsumerGroup(group, new RemoveMembersFromConsumerGroupOptions(own))
            .all()
            .get();
      }
    } catch (ExecutionException e) {
      // On a first start there is no group, and a member may time out by itself meanwhile.
      if (!(e.getCause() instanceof GroupIdNotFoundException
          || e.getCause() instanceof UnknownMemberIdException)) {
        throw new SetupException("Cannot rejoin the group " + group + ": " + e.getMessage(), e);
      }
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  private static List<String> stores(Topology topology) {
    return topology.describe().subtopologies().stream()
        .flatMap(part -> part.nodes().stream())
        .filter(TopologyDescription.Processor.class::isInstance)
        .flatMap(node -> ((TopologyDescription.Processor) node).stores().stream())
        .toList();
  }
}
