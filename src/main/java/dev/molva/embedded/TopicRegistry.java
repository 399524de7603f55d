package dev.molva.embedded;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Json;
import dev.molva.serde.SchemaRegistry;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.avro.Schema;

/**
 * The embedded registry's schemas, kept in a compacted topic of one partition.
 *
 * <p>An id is a hash of its schema, and a version is a place in the topic, so any number of
 * processes can share the topic with no leader. It also means that data framed for some other
 * registry is rejected, not decoded with whichever schema has the same small number here.
 */
public final class TopicRegistry implements SchemaRegistry, AutoCloseable {
  private final Map<String, String> kafka;
  private final String topic;
  private final TopicReader reader;
  private final List<Entry> entries = new ArrayList<>();

  /** One version of a subject. */
  public record Entry(String subject, int version, String schema) {
    public UUID guid() {
      return UUID.nameUUIDFromBytes(schema.getBytes(StandardCharsets.UTF_8));
    }

    public int id() {
      return (int) (guid().getMostSignificantBits() >>> 33);
    }
  }

  public TopicRegistry(Map<String, String> kafka, String topic) {
    this.kafka = kafka;
    this.topic = topic;
    reader = new TopicReader(kafka, List.of(topic), true);
  }

  /** Every version of every subject, oldest first, with those that other processes have added. */
  public synchronized List<Entry> entries() {
    reader.readToEnd(record -> add(Json.parse(record.value())));
    return List.copyOf(entries);
  }

  private void add(JsonNode record) {
    String subject = record.path("subject").asText();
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

  public synchronized Entry register(String subject, Schema schema) {
    return find(subject, schema).orElseGet(() -> append(subject, schema));
  }

  private Entry append(String subject, Schema schema) {
    Entry wanted = new Entry(subject, 0, schema.toString());
    if (schema(wanted.id()).filter(other -> !other.equals(wanted.schema())).isPresent()) {
      throw new IllegalArgumentException("Its id is another schema's; change one of its docs");
    }
    JsonNode record =
        Json.MAPPER.createObjectNode().put("subject", subject).put("schema", wanted.schema());
    try (TopicWriter writer = new TopicWriter(kafka)) {
      // A key of its own, so that compaction never drops a record and renumbers the versions.
      writer.send(
          topic, System.currentTimeMillis(), UUID.randomUUID().toString(), Json.bytes(record));
      writer.flush();
    }
    return find(subject, schema).orElseThrow();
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
