package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.scoring.Totals;
import dev.molva.serde.Values;
import dev.molva.stream.Topics;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.Admin;
import org.jspecify.annotations.Nullable;

/**
 * Answers the page's questions from an index of the output topics. It reads all their partitions
 * and nothing of the stream's own state, so every instance gives the same answers. Thread-safe.
 */
public final class Dashboard implements AutoCloseable {
  private final ZoneId zone;
  private final InstantSource clock;
  private final Pace pace = new Pace();
  private final PostIndex posts;
  private final WindowIndex windows;
  private final AlertIndex alerts;
  private final Admin admin;
  private final List<Follower> followers;

  /**
   * Goes on from where the index in {@code folder} left off.
   *
   * @param keptPosts how many of the scored topic's newest records can be read
   * @param zone where days begin
   */
  public Dashboard(
      Path folder,
      long keptPosts,
      Map<String, String> kafka,
      Topics topics,
      Values values,
      ZoneId zone,
      InstantSource clock) {
    this.zone = zone;
    this.clock = clock;
    posts = new PostIndex(folder);
    windows = new WindowIndex(folder, zone);
    alerts = new AlertIndex(folder);
    admin = Admin.create(new HashMap<>(kafka));
    Follower.Link link = new Follower.Link(Map.copyOf(kafka), admin, values, pace);
    followers =
        List.of(
            new Follower(topics.scored(), keptPosts, posts, link),
            new Follower(topics.brandSentiment(), Follower.EVERYTHING, windows, link),
            new Follower(topics.alerts(), Follower.EVERYTHING, alerts, link));
  }

  /** Says that somebody is looking, so that indexing stops yielding to the stream for a while. */
  public void look() {
    pace.look();
  }

  public Status status() {
    return Status.of(
        followers.stream().map(Follower::progress).toList(),
        posts.arrivals.latest().orElse(null),
        clock.millis());
  }

  public Period between(long from, long to) {
    return Period.between(from, to, zone);
  }

  public Period last(long lengthMs) {
    return Period.last(lengthMs, clock.millis(), zone);
  }

  public Overview overview(Period period, Scope scope) {
    return Overview.of(windows, period, scope, zone);
  }

  /** The figures of each brand that the scope shows and that is mentioned in one step. */
  public SortedMap<String, Totals> step(Period period, int step, Scope scope) {
    SortedMap<String, Totals> brands = new TreeMap<>();
    windows.scan(
        period.grain(),
        period.edges().get(step),
        period.edges().get(step + 1),
        window -> {
          if (scope.shows(window.brand())) {
            brands.merge(window.brand(), window.totals(), Totals::plus);
          }
        });
    return brands;
  }

  public PostSearch.Page posts(PostSearch search, PostSearch.@Nullable Cursor start, int limit) {
    return search.page(posts.database, start, limit);
  }

  public List<JsonNode> alerts() {
    return alerts.latest();
  }

  public ZoneId zone() {
    return zone;
  }

  @Override
  public void close() {
    followers.forEach(Follower::close);
    admin.close(Duration.ZERO);
  }
}
