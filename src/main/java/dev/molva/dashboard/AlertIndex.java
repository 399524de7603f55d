package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.serde.Json;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The alerts, without their example posts, which may have been deleted since. */
final class AlertIndex extends Index {
  private static final String LAYOUT =
      """
      CREATE TABLE alert (place INTEGER PRIMARY KEY, at INTEGER, json BLOB);
      CREATE INDEX alert_by_time ON alert (at);
      """;

  AlertIndex(Path folder) {
    super(folder.resolve("alerts.db"), LAYOUT);
  }

  @Override
  void add(ConsumerRecord<byte[], byte[]> record, JsonNode event) {
    long at = time(event, "end");
    ObjectNode alert =
        Json.MAPPER
            .createObjectNode()
            .put("brand", event.path("brand").asText())
            .put("start", time(event, "start"))
            .put("at", at)
            .put("negative", event.path("negative").asLong())
            .put("expected", event.path("expected").asDouble());
    event.path("topics").forEach(alert.putArray("topics")::add);
    long place = place(record.partition(), record.offset());
    database.write("INSERT INTO alert VALUES (?, ?, ?)", place, at, Json.bytes(alert));
  }

  @Override
  void expire(long from, long until) {
    database.write("DELETE FROM alert WHERE place >= ? AND place < ?", from, until);
  }

  /** The newest first. */
  List<JsonNode> latest() {
    return database.read(
        "SELECT json FROM alert ORDER BY at DESC LIMIT 100", row -> Json.parse(row.getBytes(1)));
  }
}
