package dev.molva.cli;

/**
 * Molva's own configuration keys and their defaults. {@code docs/configuration.md} explains each.
 */
enum Setting {
  MODEL("model", "default"),
  DEVICE("device", "auto"),
  PRECISION("precision", "auto"),
  THREADS("threads", String.valueOf(Runtime.getRuntime().availableProcessors())),
  BATCH_TOKENS("batch.tokens", "0"),
  BRANDS("brands", ""),
  ZONE("zone", "UTC"),
  TOPIC_PREFIX("topic.prefix", "molva"),
  INPUT_TOPICS("input.topics", ""),
  PARTITIONS("partitions", "3"),
  STATE_PARTITIONS("state.partitions", "3"),
  PENDING_RECORDS("pending.records", "2048"),
  FORMAT("format", "avro"),
  SERDE("serde", ""),
  DATA_DIR("data.dir", "molva-data"),
  KAFKA_PORT("kafka.port", "9092"),
  HTTP_HOST("http.host", "127.0.0.1"),
  HTTP_PORT("http.port", "8080");

  static final String PREFIX = "molva.";

  final String key;
  final String fallback;

  Setting(String name, String fallback) {
    this.key = PREFIX + name;
    this.fallback = fallback;
  }
}
