package dev.molva.cli;

import java.io.IOException;
import java.util.regex.Pattern;

/** The address of a service's embedded broker, when it was left to choose a port. */
final class EmbeddedServers {
  private static final Pattern ANNOUNCED = Pattern.compile("Kafka: (127\\.0\\.0\\.1:\\d+)\\D");

  private EmbeddedServers() {}

  /** Waits until the service is running. */
  static String of(ServiceProcess service) throws IOException {
    service.awaitThat(() -> ANNOUNCED.matcher(service.log()).find());
    return ANNOUNCED.matcher(service.log()).results().findFirst().orElseThrow().group(1);
  }
}
