package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.alert.Courier;
import dev.molva.alert.SpikeRule;
import dev.molva.alert.Webhook;
import dev.molva.serde.Values;
import dev.molva.stream.Horizon;
import dev.molva.stream.SentimentStream;
import dev.molva.stream.StreamSettings;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.streams.StreamsConfig;

/** Turns settings into the topology's own, and into the webhook's courier. */
final class Streaming {
  /**
   * For internal topics. A start reads back the changelog of each store in memory, whose last
   * segment is never compacted: by Kafka's default, up to 1 GiB. Streams gives its repartition
   * topics this size itself, so any cluster that runs it allows it.
   */
  private static final int SEGMENT_BYTES = 50 << 20;

  private static final int EMBEDDED_SEGMENT_BYTES = 16 << 20;

  private Streaming() {}

  static StreamSettings settings(Settings settings, Map<String, String> kafka) {
    Map<String, String> all = new HashMap<>(kafka);
    all.putIfAbsent(
        StreamsConfig.topicPrefix(TopicConfig.SEGMENT_BYTES_CONFIG),
        String.valueOf(Cluster.isExternal(settings) ? SEGMENT_BYTES : EMBEDDED_SEGMENT_BYTES));
    return new StreamSettings(
        settings.topics(),
        settings.zone(),
        settings.number(Setting.STATE_PARTITIONS, 1, 10_000),
        settings.number(Setting.PENDING_RECORDS, 0, 1_000_000),
        horizon(settings),
        settings.flag(Setting.ALERTS) ? rule(settings) : null,
        all);
  }

  /**
   * Unless they are set, the state partitions are as many as the first start made. That is {@link
   * #embeddedPartitions} on the embedded broker.
   */
  static Settings withStatePartitions(Settings settings, Cluster cluster) {
    StreamSettings usual = settings(settings, cluster.kafka());
    int anew = Cluster.isExternal(settings) ? usual.statePartitions() : embeddedPartitions();
    return settings.orElse(
        Setting.STATE_PARTITIONS, cluster.partitions(usual.byPostTopic()).orElse(anew));
  }

  /** In a single process, more partitions than stream threads would only slow every commit. */
  static int embeddedPartitions() {
    return SentimentStream.defaultThreads();
  }

  /** Starts carrying alerts to the webhook, if one is set. The alerts topic must exist. */
  static Optional<Courier> webhook(
      Settings settings, Map<String, String> kafka, Values values, MeterRegistry meters) {
    String url = settings.text(Setting.ALERTS_WEBHOOK).strip();
    if (url.isEmpty()) {
      return Optional.empty();
    }
    Webhook webhook;
    try {
      webhook = new Webhook(url);
    } catch (IllegalArgumentException e) {
      // Neither the value nor the cause, which quotes it: the URL is a secret.
      throw new SetupException(Setting.ALERTS_WEBHOOK.key + " must be an http or https URL");
    }
    String group = settings(settings, kafka).applicationId() + "-webhook";
    return Optional.of(
        new Courier(webhook, settings.topics().alerts(), group, kafka, values, meters));
  }

  private static Horizon horizon(Settings settings) {
    Optional<Duration> length = settings.duration(Setting.HORIZON);
    if (length.isPresent() && length.get().toDays() < 1) {
      throw settings.invalid(Setting.HORIZON, "a day or more, such as 90d");
    }
    return length.map(Horizon::new).orElse(Horizon.NONE);
  }

  private static SpikeRule rule(Settings settings) {
    String factor = settings.text(Setting.ALERTS_FACTOR);
    if (!factor.matches("[1-9]\\d{0,3}(\\.\\d+)?")) {
      throw settings.invalid(Setting.ALERTS_FACTOR, "a number of 1 or more, such as 2.5");
    }
    return new SpikeRule(
        settings.number(Setting.ALERTS_MINIMUM, 1, 1_000_000),
        Double.parseDouble(factor),
        settings
            .duration(Setting.ALERTS_COOLDOWN)
            .orElseThrow(() -> settings.invalid(Setting.ALERTS_COOLDOWN, "a length of time")));
  }
}
