package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * What the dashboard keeps of one output topic, with how far that was read. The two are committed
 * together, so a restart neither skips nor repeats a record. One thread writes.
 */
abstract class Index implements AutoCloseable {
  private static final int OFFSET_BITS = 48;
  private static final String POSITIONS =
      "CREATE TABLE position (part INTEGER PRIMARY KEY, next INTEGER, topic_id TEXT);\n";

  final Database database;

  Index(Path file, String layout) {
    database = new Database(file, POSITIONS + layout);
  }

  /** False for a record that need not even be decoded. */
  boolean wants(ConsumerRecord<byte[], byte[]> record) {
    return record.key() != null && record.value() != null;
  }

  /**
   * @throws java.time.DateTimeException before anything is written, if the event lacks a time
   */
  abstract void add(ConsumerRecord<byte[], byte[]> record, JsonNode event);

  /** Forgets the records between two {@linkplain #place places}, which are no longer kept. */
  void expire(long from, long until) {}

  /** Drops uncommitted work, and returns each partition's next offset. */
  Map<Integer, Long> resume(String topicId) {
    database.reopen(database.isDamaged());
    String strangers = "SELECT 1 FROM position WHERE topic_id <> ?";
    if (!database.peek(strangers, row -> true, topicId).isEmpty()) {
      database.reopen(true);
    }
    Map<Integer, Long> positions = new HashMap<>();
    List<Map.Entry<Integer, Long>> stored =
        database.peek(
            "SELECT part, next FROM position", row -> Map.entry(row.getInt(1), row.getLong(2)));
    stored.forEach(entry -> positions.put(entry.getKey(), entry.getValue()));
    return positions;
  }

  void commit(String topicId, Map<Integer, Long> positions) {
    positions.forEach(
        (partition, next) ->
            database.write("REPLACE INTO position VALUES (?, ?, ?)", partition, next, topicId));
    database.commit();
  }

  /** A record's partition and offset as one number. */
  static long place(int partition, long offset) {
    return (long) partition << OFFSET_BITS | offset;
  }

  static long time(JsonNode event, String field) {
    return Instant.parse(event.path(field).asText()).toEpochMilli();
  }

  @Override
  public void close() {
    database.close();
  }
}
