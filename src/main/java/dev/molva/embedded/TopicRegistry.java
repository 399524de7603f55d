package dev.molva.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Json;
import dev.molva.serde.SchemaRegistry;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/**
 * The embedded registry's schemas, kept in a compacted topic of one partition.
 *
 * <p>An id is a hash of its schema, and a version is a place in the topic, so any number of
 * processes can share the topic with no leader. It also means that data framed for some other
 * registry is rejected, not decoded with whichever schema has the same small number here.
 */
public final class TopicRegistry implements SchemaRegistry, AutoCloseable {
  /** In place of a subject, for the level of all that have none of their own. */
  public static final String GLOBAL = "";

  private final Map<String, String> kafka;
  private final String topic;
  private final TopicReader reader;
  private final List<String> inputTopics;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Compatibility> levels = new HashMap<>();

  /** One version of a subject. */
  public record Entry(String subject, int version, String schema) {
    public UUID guid() {
      return UUID.nameUUIDFromBytes(schema.getBytes(StandardCharsets.UTF_8));
    }

    public int id() {
      return (int) (guid().getMostSignificantBits() >>> 33);
    }
  }

  public TopicRegistry(Map<String, String> kafka, Topics topics) {
    this.kafka = kafka;
    topic = topics.schemas();
    inputTopics = topics.inputs();
    // Every look at the topic's end waits behind the last fetch, and a miss takes a look.
    Map<String, String> eager = new HashMap<>(kafka);
    eager.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, "10");
    reader = new TopicReader(eager, List.of(topic), true);
  }

  /** Every version of every subject, oldest first, with those that other processes have added. */
  public synchronized List<Entry> entries() {
    catchUp();
    return List.copyOf(entries);
  }

  private void catchUp() {
    reader.readToEnd(record -> add(Json.parse(record.value())));
  }

  private void add(JsonNode record) {
    String subject = record.path("subject").asText();
    if (record.has("compatibility")) {
      String level = record.get("compatibility").textValue();
      levels.compute(subject, (key, old) -> level == null ? null : Compatibility.valueOf(level));
      return;
    }
    String schema = record.path("schema").asText();
    List<Entry> versions = entries.stream().filter(e -> e.subject().equals(subject)).toList();
    if (versions.stream().noneMatch(entry -> entry.schema().equals(schema))) {
      entries.add(new Entry(subject, versions.size() + 1, schema));
    }
  }

  public Optional<Entry> find(String subject, Schema schema) {
    String text = schema.toString();
    return first(entry -> entry.subject().equals(subject) && entry.schema().equals(text));
  }

  /**
   * The level in force. The default is Confluent's, except for Molva's inputs: it reads each record
   * by its own schema, so producers there need not agree.
   */
  public synchronized Compatibility level(String subject) {
    boolean input = inputTopics.stream().anyMatch(name -> subject.equals(name + "-value"));
    catchUp();
    return levels.getOrDefault(
        subject, levels.getOrDefault(GLOBAL, input ? Compatibility.NONE : Compatibility.BACKWARD));
  }

  /** Null takes the level away. */
  public void setLevel(String subject, @Nullable Compatibility level) {
    write(
        Json.MAPPER
            .createObjectNode()
            .put("subject", subject)
            .put("compatibility", level == null ? null : level.name()));
  }

  /** Checks no compatibility: that is the caller's to do. */
  public synchronized Entry register(String subject, Schema schema) {
    return find(subject, schema).orElseGet(() -> append(subject, schema));
  }

  private Entry append(String subject, Schema schema) {
    Entry wanted = new Entry(subject, 0, schema.toString());
    if (schema(wanted.id()).filter(other -> !other.equals(wanted.schema())).isPresent()) {
      throw new IllegalArgumentException("Its id is another schema's; change one of its docs");
    }
    write(Json.MAPPER.createObjectNode().put("subject", subject).put("schema", wanted.schema()));
    return find(subject, schema).orElseThrow();
  }

  private void write(JsonNode record) {
    try (TopicWriter writer = new TopicWriter(kafka)) {
      // A key of its own, so that compaction never drops a record and renumbers the versions.
      writer.send(
          topic, System.currentTimeMillis(), UUID.randomUUID().toString(), Json.bytes(record));
      writer.flush();
    }
  }

  @Override
  public int idOf(String subject, Schema schema) {
    return register(subject, schema).id();
  }

  @Override
  public Optional<String> schema(int id) {
    return first(entry -> entry.id() == id).map(Entry::schema);
  }

  @Override
  public Optional<String> schema(UUID guid) {
    return first(entry -> entry.guid().equals(guid)).map(Entry::schema);
  }

  private synchronized Optional<Entry> first(Predicate<Entry> wanted) {
    return entries.stream()
        .filter(wanted)
        .findFirst()
        .or(() -> entries().stream().filter(wanted).findFirst());
  }

  @Override
  public synchronized void close() {
    reader.close();
  }
}
