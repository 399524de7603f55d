package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.model.Label;
import dev.molva.serde.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The posts created from {@code from} up to {@code to}, newest first. A null narrows nothing.
 *
 * @param label toward a brand of the scope
 * @param counted leaves out the posts that count toward no brand, as a label does
 */
public record PostSearch(
    long from,
    long to,
    Scope scope,
    @Nullable Label label,
    @Nullable String topic,
    @Nullable String source,
    boolean counted) {

  public static final int LARGEST_PAGE = 200;

  /** How many mentions one page looks through, which bounds its time however few of them match. */
  static final int LONGEST_SCAN = 100_000;

  /** A post's rank in the order. */
  public record Cursor(long created, long place) {
    /** Throws {@link NumberFormatException} unless the text is one that {@link #text} gave. */
    public static Cursor parse(String text) {
      int mark = Math.max(text.indexOf('_'), 0);
      return new Cursor(
          Long.parseLong(text.substring(0, mark)), Long.parseLong(text.substring(mark + 1)));
    }

    public String text() {
      return created + "_" + place;
    }

    private static Cursor of(ResultSet row) throws SQLException {
      return new Cursor(row.getLong(1), row.getLong(2));
    }
  }

  /**
   * Some of the posts.
   *
   * @param posts {@linkplain Card cards}, each with its {@code key} and {@code cursor}
   * @param next where to go on, or null at the end. A page before the end may be short or empty.
   */
  public record Page(List<JsonNode> posts, @Nullable Cursor next) {}

  /** Takes posts until the page is full by number or by size, and notes the first left over. */
  private static final class Pager {
    private static final int FULL_BYTES = 512 * 1024;

    final List<JsonNode> posts = new ArrayList<>();
    @Nullable Cursor next;
    private final int limit;
    private long bytes;

    Pager(int limit) {
      this.limit = limit;
    }

    void offer(Cursor cursor, byte[] card) {
      if (posts.size() < limit && bytes < FULL_BYTES) {
        posts.add(((ObjectNode) Json.parse(card)).put("cursor", cursor.text()));
        bytes += card.length;
      } else if (next == null) {
        next = cursor;
      }
    }
  }

  /** A WHERE clause with its parameters. */
  private static final class Where {
    final List<String> conditions = new ArrayList<>();
    final List<Object> parameters = new ArrayList<>();

    void and(String condition, Object... values) {
      conditions.add(condition);
      parameters.addAll(List.of(values));
    }

    String mentions() {
      return "mention WHERE %s ORDER BY created DESC, post DESC"
          .formatted(String.join(" AND ", conditions));
    }
  }

  Page page(Database database, @Nullable Cursor start, int limit) {
    Cursor first = start == null || start.created() >= to ? new Cursor(to, -1) : start;
    Cursor end = new Cursor(from, -1);
    Where all = between(first, end);
    Cursor beyond =
        database
            .read(
                "SELECT created, post FROM %s LIMIT 1 OFFSET %d"
                    .formatted(all.mentions(), LONGEST_SCAN),
                Cursor::of,
                all.parameters.toArray())
            .stream()
            .findFirst()
            .orElse(null);

    Where wanted = narrowed(between(first, Objects.requireNonNullElse(beyond, end)));
    Pager pager = new Pager(limit);
    database.scan(
        """
        SELECT found.created, found.post, card
        FROM (SELECT DISTINCT created, post FROM %s LIMIT %d) AS found
        CROSS JOIN post ON place = found.post ORDER BY found.created DESC, found.post DESC
        """
            .formatted(wanted.mentions(), limit + 1),
        row -> Map.entry(Cursor.of(row), row.getBytes(3)),
        found -> pager.offer(found.getKey(), found.getValue()),
        wanted.parameters.toArray());
    return new Page(pager.posts, pager.next == null ? beyond : pager.next);
  }

  /** The brands of a post that this search found it for, or with none the post itself. */
  public List<JsonNode> verdicts(JsonNode post) {
    JsonNode brands = post.path("brands");
    return brands.isEmpty()
        ? List.of(post)
        : brands
            .valueStream()
            .filter(brand -> scope.shows(brand.path("brand").asText()))
            .filter(brand -> label == null || label.key().equals(brand.path("label").asText()))
            .toList();
  }

  /** What an index can seek to: from {@code first} down to, but not including, {@code last}. */
  private Where between(Cursor first, Cursor last) {
    Where where = new Where();
    where.and("(created, post) <= (?, ?)", first.created(), first.place());
    where.and("(created, post) > (?, ?)", last.created(), last.place());
    if (scope.brand() != null) {
      where.and("brand = ?", scope.brand());
    }
    return where;
  }

  private Where narrowed(Where where) {
    if (scope.brand() == null && scope.rivals() != null) {
      // The plus keeps the search on the time index, which needs no sorting.
      String rivals = Json.MAPPER.valueToTree(scope.rivals()).toString();
      where.and("+brand IN (SELECT value FROM json_each(?))", rivals);
    }
    if (counted || label != null) {
      where.and("brand <> ?", PostIndex.NO_BRAND);
    }
    if (label != null) {
      where.and("label = ?", label.key());
    }
    if (topic != null) {
      where.and("instr(topics, ?)", PostIndex.TOPIC_MARK + topic + PostIndex.TOPIC_MARK);
    }
    if (source != null) {
      where.and("source = ?", source);
    }
    if (scope.counting() == Scope.Counting.ORIGINALS) {
      where.and("NOT retweet");
    }
    return where;
  }
}
