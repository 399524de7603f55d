package dev.molva.cli;

import dev.molva.stream.StreamSettings;
import java.util.Map;

/** Turns settings into the topology's own. */
final class Streaming {
  private Streaming() {}

  static StreamSettings settings(Settings settings, Map<String, String> kafka) {
    return new StreamSettings(
        settings.topics(),
        settings.zone(),
        settings.number(Setting.STATE_PARTITIONS, 1, 10_000),
        settings.number(Setting.PENDING_RECORDS, 0, 1_000_000),
        kafka);
  }
}
