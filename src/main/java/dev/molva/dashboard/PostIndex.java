package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The winning version of each post on the scored topic. {@link PostSearch} reads it. */
final class PostIndex extends Index {
  /** In place of a brand, for a post that counts toward none. */
  static final String NO_BRAND = "";

  /** Stands before and after each of a mention's topics. */
  static final String TOPIC_MARK = "\n";

  /** A winner outlives its post, so that an older version that comes late still loses. */
  private static final String LAYOUT =
      """
      CREATE TABLE winner (
        key TEXT PRIMARY KEY, updated INTEGER, deleted INTEGER, revision INTEGER, hash INTEGER,
        post INTEGER) WITHOUT ROWID;
      CREATE TABLE post (place INTEGER PRIMARY KEY, created INTEGER, card BLOB);
      CREATE TABLE mention (
        brand TEXT, created INTEGER, post INTEGER, label TEXT, source TEXT, topics TEXT,
        retweet INTEGER, PRIMARY KEY (brand, created, post)) WITHOUT ROWID;
      CREATE INDEX mention_by_time ON mention (created, post, label, source, topics, retweet);
      CREATE TRIGGER superseded AFTER UPDATE ON winner BEGIN
        DELETE FROM post WHERE place = old.post; END;
      CREATE TRIGGER removed AFTER DELETE ON post BEGIN
        DELETE FROM mention WHERE created = old.created AND post = old.place; END;
      """;

  /** The order that the scored topic's schema gives its consumers. */
  private static final String CONTEST =
      """
      INSERT INTO winner VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
      SET updated = ?2, deleted = ?3, revision = ?4, hash = ?5, post = ?6
      WHERE (?2, ?3, ?4, ?5) >= (updated, deleted, revision, hash)
      """;

  final Arrivals arrivals = new Arrivals(database);

  PostIndex(Path folder) {
    super(folder.resolve("posts.db"), LAYOUT + Arrivals.LAYOUT);
  }

  @Override
  void add(ConsumerRecord<byte[], byte[]> record, JsonNode event) {
    String key = new String(record.key(), StandardCharsets.UTF_8);
    long place = place(record.partition(), record.offset());
    long created = time(event, "created_at");
    long updated = time(event, "updated_at");
    boolean deleted = event.path("deleted").asBoolean();
    long revision = event.path("revision").asLong();
    // Release 0.1.0 wrote no hash, so of its events that tie, the last is shown.
    long hash = event.path("content_hash").asLong(Long.MIN_VALUE);
    arrivals.add(record.timestamp());
    if (database.write(CONTEST, key, updated, deleted, revision, hash, place) > 0 && !deleted) {
      byte[] card = Json.bytes(Card.of(event).put("key", key));
      database.write("INSERT INTO post VALUES (?, ?, ?)", place, created, card);
      addMentions(event, created, place);
    }
  }

  private void addMentions(JsonNode event, long created, long place) {
    StringBuilder topics = new StringBuilder(TOPIC_MARK);
    event.path("topics").forEach(topic -> topics.append(topic.asText()).append(TOPIC_MARK));
    List<JsonNode> counted =
        event.path("brands").valueStream().filter(b -> !b.path("own_account").asBoolean()).toList();
    for (JsonNode mention : counted.isEmpty() ? List.of(event) : counted) {
      database.write(
          "REPLACE INTO mention VALUES (?, ?, ?, ?, ?, ?, ?)",
          mention.path("brand").asText(NO_BRAND),
          created,
          place,
          mention.path("label").asText(),
          event.path("source").asText(),
          topics.toString(),
          event.path("retweet").asBoolean());
    }
  }

  @Override
  void expire(long from, long until) {
    database.write("DELETE FROM post WHERE place >= ? AND place < ?", from, until);
  }
}
