package dev.molva.cli;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes, so that one set of them serves a whole script. */
final class Options {
  private final Map<String, String> given = new HashMap<>();

  @Option(names = "--config", paramLabel = "FILE", description = "A properties file of settings.")
  @Nullable Path config;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Any setting that the file could hold. May be repeated.")
  Map<String, String> overrides = new HashMap<>();

  @Option(
      names = "--bootstrap-servers",
      paramLabel = "HOST:PORT",
      description = "A Kafka cluster to use in place of the embedded broker.")
  void bootstrapServers(String value) {
    given.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, value);
  }

  @Option(
      names = "--model",
      paramLabel = "NAME|FOLDER|HUB-ID",
      description = "The classifier (default: default).")
  void model(String value) {
    given.put(Setting.MODEL.key, value);
  }

  @Option(names = "--device", paramLabel = "auto|cpu|cuda", description = "Where the model runs.")
  void device(String value) {
    given.put(Setting.DEVICE.key, value);
  }

  @Option(
      names = "--precision",
      paramLabel = "auto|int8|fp16|fp32",
      description = "auto is int8 on a CPU and fp16 on CUDA.")
  void precision(String value) {
    given.put(Setting.PRECISION.key, value);
  }

  @Option(
      names = "--brands",
      paramLabel = "FILE",
      description = "A YAML catalogue to use in place of the bundled one.")
  void brands(String value) {
    given.put(Setting.BRANDS.key, value);
  }

  @Option(
      names = "--lexicon",
      paramLabel = "FILE",
      description = "Sentiment terms that add to the bundled ones, or override them.")
  void lexicon(String value) {
    given.put(Setting.LEXICON.key, value);
  }

  @Option(
      names = "--data-dir",
      paramLabel = "FOLDER",
      description = "Where state and the embedded broker's topics stay (default: molva-data).")
  void dataDir(String value) {
    given.put(Setting.DATA_DIR.key, value);
  }

  @Option(
      names = "--partitions",
      paramLabel = "N",
      description = "For the input and scored topics, when Molva creates them (default: 3).")
  void partitions(String value) {
    given.put(Setting.PARTITIONS.key, value);
  }

  @Option(
      names = "--kafka-port",
      paramLabel = "PORT",
      description = "The embedded broker's port (default: 9092).")
  void kafkaPort(String value) {
    given.put(Setting.KAFKA_PORT.key, value);
  }

  @Option(
      names = "--http-port",
      paramLabel = "PORT",
      description = "For metrics, health checks and the embedded registry (default: 8080).")
  void httpPort(String value) {
    given.put(Setting.HTTP_PORT.key, value);
  }

  /** For a command's own options that stand for a setting. */
  void set(Setting setting, String value) {
    given.put(setting.key, value);
  }

  Settings settings() {
    Map<String, String> options = new HashMap<>(overrides);
    options.putAll(given);
    Settings settings = new Settings(Sources.merge(config, System.getenv(), options));
    if (!Cluster.isExternal(settings)) {
      // It warns of every start and stop; only a real cluster's connections are worth hearing of.
      System.getProperties()
          .putIfAbsent(
              "org.slf4j.simpleLogger.log.org.apache.kafka.clients.NetworkClient", "error");
    }
    return settings;
  }
}
