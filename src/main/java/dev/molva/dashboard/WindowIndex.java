package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.scoring.Totals;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The five-minute windows of the brand-sentiment topic, and their sums by hour and by day. The
 * topic's own longer windows are passed over: that saves decoding them, and its days stay in the
 * zone that they were emitted in.
 */
final class WindowIndex extends Index {
  private static final String LAYOUT =
      """
      -- Tallies of form %d, and days of %s
      CREATE TABLE tally (
        grain INTEGER, start INTEGER, brand TEXT, bytes BLOB,
        PRIMARY KEY (grain, start, brand)) WITHOUT ROWID;
      """;
  private static final String ONE = "FROM tally WHERE grain = ? AND start = ? AND brand = ?";

  record Window(long start, String brand, Totals totals) {}

  private record Key(Grain grain, long start, String brand) {}

  private final ZoneId zone;

  /** The last of each window since the commit; a busy brand's is emitted again and again. */
  private final Map<Key, Totals> pending = new HashMap<>();

  WindowIndex(Path folder, ZoneId zone) {
    super(folder.resolve("windows.db"), LAYOUT.formatted(Tallies.FORM, zone));
    this.zone = zone;
  }

  @Override
  boolean wants(ConsumerRecord<byte[], byte[]> record) {
    return super.wants(record) && new String(record.key(), StandardCharsets.UTF_8).contains("|5m|");
  }

  @Override
  void add(ConsumerRecord<byte[], byte[]> record, JsonNode event) {
    if (event.path("window").asText().equals("5m")) {
      Key key = new Key(Grain.FIVE_MINUTES, time(event, "start"), event.path("brand").asText());
      pending.put(key, Tallies.of(event));
    }
  }

  @Override
  Map<Integer, Long> resume(String topicId) {
    pending.clear();
    return super.resume(topicId);
  }

  @Override
  void commit(String topicId, Map<Integer, Long> positions) {
    Map<Key, Totals> changes = new HashMap<>();
    pending.forEach(
        (key, totals) -> {
          Totals change = totals.plus(stored(key).negated());
          store(key, totals);
          for (Grain grain : List.of(Grain.HOUR, Grain.DAY)) {
            Key around = new Key(grain, grain.around(key.start(), zone), key.brand());
            changes.merge(around, change, Totals::plus);
          }
        });
    pending.clear();
    changes.forEach((key, change) -> store(key, stored(key).plus(change)));
    super.commit(topicId, positions);
  }

  private Totals stored(Key key) {
    List<Totals> found =
        database.peek(
            "SELECT bytes " + ONE,
            row -> Tallies.parse(row.getBytes(1)),
            key.grain().minutes,
            key.start(),
            key.brand());
    return found.isEmpty() ? Totals.ZERO : found.get(0);
  }

  private void store(Key key, Totals totals) {
    int grain = key.grain().minutes;
    if (totals.posts().isZero()) {
      database.write("DELETE " + ONE, grain, key.start(), key.brand());
    } else {
      database.write(
          "REPLACE INTO tally VALUES (?, ?, ?, ?)",
          grain,
          key.start(),
          key.brand(),
          Tallies.bytes(totals));
    }
  }

  /** The windows with mentions that start from {@code from} up to {@code to}. */
  void scan(Grain grain, long from, long to, Consumer<Window> receiver) {
    database.scan(
        "SELECT start, brand, bytes FROM tally WHERE grain = ? AND start >= ? AND start < ?",
        row -> new Window(row.getLong(1), row.getString(2), Tallies.parse(row.getBytes(3))),
        receiver,
        grain.minutes,
        from,
        to);
  }

  /** From the start of the first window with a mention to the end of the last. */
  Optional<Overview.Span> extent() {
    long length = Duration.ofMinutes(Grain.FIVE_MINUTES.minutes).toMillis();
    return database
        .read(
            """
            SELECT start, (SELECT max(start) FROM tally WHERE grain = ?1)
            FROM tally WHERE grain = ?1 ORDER BY start LIMIT 1
            """,
            row -> new Overview.Span(row.getLong(1), row.getLong(2) + length, List.of(), null),
            Grain.FIVE_MINUTES.minutes)
        .stream()
        .findFirst();
  }
}
