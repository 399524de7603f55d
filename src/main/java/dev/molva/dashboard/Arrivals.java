package dev.molva.dashboard;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The latest minutes in which posts arrived, which tell a feed that stopped from a slow one. */
final class Arrivals {
  static final String LAYOUT =
      """
      CREATE TABLE arrival (minute INTEGER PRIMARY KEY, latest INTEGER);
      CREATE TRIGGER arrived AFTER INSERT ON arrival BEGIN
        DELETE FROM arrival
        WHERE minute <= (SELECT minute FROM arrival ORDER BY minute DESC LIMIT 1 OFFSET 30); END;
      """;

  private static final long MINUTE_MS = Duration.ofMinutes(1).toMillis();

  /** Posts that come at random leave a gap of this many median gaps one time in 64. */
  private static final int SILENT_GAPS = 6;

  private final Database database;
  private long notedSecond = Long.MIN_VALUE;

  /**
   * @param silentAt when the feed counts as stopped, if nothing more comes
   */
  record Latest(long at, long silentAt) {}

  Arrivals(Database database) {
    this.database = database;
  }

  void add(long timeMs) {
    if (timeMs / 1000 != notedSecond) {
      notedSecond = timeMs / 1000;
      database.write(
          "INSERT INTO arrival VALUES (?1, ?2) ON CONFLICT DO UPDATE SET latest = max(latest, ?2)",
          timeMs / MINUTE_MS,
          timeMs);
    }
  }

  Optional<Latest> latest() {
    List<Long> times =
        database.read("SELECT latest FROM arrival ORDER BY minute DESC", row -> row.getLong(1));
    if (times.isEmpty()) {
      return Optional.empty();
    }
    long[] gaps =
        IntStream.range(1, times.size())
            .mapToLong(i -> times.get(i - 1) / MINUTE_MS - times.get(i) / MINUTE_MS)
            .sorted()
            .toArray();
    long median = gaps.length == 0 ? 1 : gaps[(gaps.length - 1) / 2];
    return Optional.of(new Latest(times.get(0), times.get(0) + SILENT_GAPS * median * MINUTE_MS));
  }
}
