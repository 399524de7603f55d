package dev.molva.stream;

import dev.molva.alert.SpikeRule;
import java.time.ZoneId;
import java.util.Map;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/**
 * How the topology runs.
 *
 * @param zone where days begin, and where times with no offset are read
 * @param statePartitions for the ledger and the buckets. Fixed by the first start, and independent
 *     of the inputs, so that those can be given more partitions later.
 * @param mostPending how many records this process may have in flight
 * @param alerts null to raise none
 * @param kafka Kafka's own properties, which override Molva's defaults
 */
public record StreamSettings(
    Topics topics,
    ZoneId zone,
    int statePartitions,
    int mostPending,
    Horizon horizon,
    @Nullable SpikeRule alerts,
    Map<String, String> kafka) {

  /** For scoring history beside the live service: no alerts, and no horizon. */
  public StreamSettings forReplay(Topics own, Map<String, String> ownKafka) {
    return new StreamSettings(
        own, zone, statePartitions, mostPending, Horizon.NONE, null, ownKafka);
  }

  /** The consumer group's name, and the start of every internal topic's. */
  public String applicationId() {
    return kafka.getOrDefault(StreamsConfig.APPLICATION_ID_CONFIG, topics.prefix());
  }

  /** The internal topic that the ledger reads: a post's key, and a {@link Version}. */
  public String byPostTopic() {
    return applicationId() + "-" + SentimentTopology.BY_POST + "-repartition";
  }
}
