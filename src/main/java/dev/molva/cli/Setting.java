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
  PENDING_RECORDS("pending.records", "0"),
  FORMAT("format", "avro"),
  SERDE("serde", ""),
  DATA_DIR("data.dir", "molva-data"),
  KAFKA_PORT("kafka.port", "9092"),
  HTTP_HOST("http.host", "127.0.0.1"),
  HTTP_PORT("http.port", "8080"),
  CUDA_CARD("cuda.card", "0"),
  CUDA_MEMORY_MB("cuda.memory.mb", "0"),
  CACHE_TEXTS("cache.texts", "20000"),
  LEXICON("lexicon", ""),
  LEXICON_BUNDLED("lexicon.bundled", "true"),

  SOCAL_THRESHOLDS("socal.thresholds", ""),
  SENTISTRENGTH_THRESHOLDS("sentistrength.thresholds", ""),
  SENTISTRENGTH_EXCLAMATIONS("sentistrength.exclamations", "true"),
  SENTISTRENGTH_LEMMAS("sentistrength.lemmas", "true"),
  TOPICS("topics", ""),
  MASK("mask", "true"),
  HORIZON("horizon", ""),
  ALERTS("alerts", "true"),
  ALERTS_MINIMUM("alerts.minimum", "10"),
  ALERTS_FACTOR("alerts.factor", "2.5"),
  ALERTS_COOLDOWN("alerts.cooldown", "1h"),
  ALERTS_WEBHOOK("alerts.webhook", ""),
  DASHBOARD("dashboard", "true"),
  DASHBOARD_POSTS("dashboard.posts", "5000000"),
  HTTP_TOKEN("http.token", ""),
  FIELD_TEXT("field.text", ""),
  FIELD_ID("field.id", ""),
  FIELD_SOURCE("field.source", ""),
  FIELD_CREATED_AT("field.created.at", ""),
  FIELD_UPDATED_AT("field.updated.at", ""),
  FIELD_DELETED("field.deleted", ""),
  FIELD_BRAND("field.brand", ""),
  FIELD_AUTHOR("field.author", ""),
  FIELD_URL("field.url", ""),
  FIELD_RATING("field.rating", ""),
  FIELD_REACH("field.reach", ""),
  FIELD_RETWEET("field.retweet", ""),
  FIELD_LABEL("field.label", ""),
  FILE_FORMAT("file.format", ""),
  FILE_ENCODING("file.encoding", ""),
  FILE_DELIMITER("file.delimiter", ""),
  FILE_SHEET("file.sheet", ""),
  FILE_COLUMNS("file.columns", ""),
  FILE_LIST("file.list", ""),
  FILE_LABELS("file.labels", ""),
  DATE_FORMAT("date.format", "");

  static final String PREFIX = "molva.";

  final String key;
  final String fallback;

  Setting(String name, String fallback) {
    this.key = PREFIX + name;
    this.fallback = fallback;
  }
}
