package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What every window must hold, by the documented rules. It shares no code with the service. */
final class Recount {
  private static final List<String> LABELS = List.of("negative", "neutral", "positive");
  private static final Comparator<Fact> RANK =
      Comparator.comparing(Fact::updatedAt).thenComparing(Fact::deleted);

  record Vote(String brand, String label, long scoreMillionths) {}

  /** One version of a post. Two of one rank must be copies. Own accounts have no vote. */
  record Fact(
      String key,
      Instant updatedAt,
      boolean deleted,
      Instant createdAt,
      String source,
      boolean retweet,
      long reach,
      List<String> topics,
      List<Vote> votes) {

    Fact with(List<Vote> others) {
      return new Fact(key, updatedAt, deleted, createdAt, source, retweet, reach, topics, others);
    }

    static Fact of(JsonNode event) {
      return new Fact(
          event.get("source").asText() + ":" + event.get("id").asText(),
          Instant.parse(event.get("updated_at").asText()),
          event.get("deleted").asBoolean(),
          Instant.parse(event.get("created_at").asText()),
          event.get("source").asText(),
          event.get("retweet").asBoolean(),
          event.path("reach").asLong(1),
          event.get("topics").valueStream().map(JsonNode::asText).toList(),
          event
              .get("brands")
              .valueStream()
              .filter(said -> !said.get("own_account").asBoolean())
              .map(
                  said ->
                      new Vote(
                          said.get("brand").asText(),
                          said.get("label").asText(),
                          Math.round(said.get("score").asDouble() * 1e6)))
              .toList());
    }
  }

  /** By a window's key: its sums that are not zero, each under its JSON pointer. */
  private final Map<String, Map<String, Long>> windows = new HashMap<>();

  private final Set<String> brands = new TreeSet<>();

  Recount(Collection<Fact> versions, ZoneId zone) {
    for (Fact post : winners(versions)) {
      long second = post.createdAt().getEpochSecond();
      Instant day = post.createdAt().atZone(zone).truncatedTo(ChronoUnit.DAYS).toInstant();
      for (Vote vote : post.votes()) {
        brands.add(vote.brand());
        add(vote.brand() + "|5m|" + Instant.ofEpochSecond(second - second % 300), post, vote);
        add(vote.brand() + "|1h|" + Instant.ofEpochSecond(second - second % 3600), post, vote);
        add(vote.brand() + "|day|" + day, post, vote);
      }
    }
  }

  static List<Fact> winners(Collection<Fact> versions) {
    Map<String, Fact> winners = new HashMap<>();
    versions.forEach(
        fact -> winners.merge(fact.key(), fact, (a, b) -> RANK.compare(a, b) >= 0 ? a : b));
    return winners.values().stream().filter(fact -> !fact.deleted()).toList();
  }

  private void add(String window, Fact post, Vote vote) {
    Map<String, Long> sums = windows.computeIfAbsent(window, key -> new TreeMap<>());
    String label = "/" + vote.label();
    add(sums, label, 1);
    add(sums, "score", vote.scoreMillionths());
    add(sums, "/originals" + label, post.retweet() ? 0 : 1);
    add(sums, "/reach" + label, post.reach());
    add(sums, "/by_source/" + post.source() + label, 1);
    post.topics().forEach(topic -> add(sums, "/by_topic/" + topic + label, 1));
  }

  private static void add(Map<String, Long> sums, String name, long amount) {
    if (sums.merge(name, amount, Long::sum) == 0) {
      sums.remove(name);
    }
  }

  int size() {
    return windows.size();
  }

  /** Each way in which the last record under each key differs from the recount. */
  List<String> differences(Map<String, JsonNode> latest) {
    Set<String> keys = new TreeSet<>(windows.keySet());
    keys.addAll(latest.keySet());
    List<String> wrong = new ArrayList<>();
    for (String key : keys) {
      JsonNode record = latest.get(key);
      Map<String, Long> expected = windows.getOrDefault(key, Map.of());
      if (record == null) {
        wrong.add(key + " is missing");
      } else if (!key.contains("|last-")) {
        compare(key, record, expected, wrong);
      }
    }
    long end = Instant.now().getEpochSecond() / 300 * 300 + 300;
    for (String brand : brands) {
      for (int hours : List.of(1, 24)) {
        String key = brand + "|last-" + hours + "h";
        Map<String, Long> expected = new TreeMap<>();
        for (long t = end - Duration.ofHours(hours).toSeconds(); t < end; t += 300) {
          windows
              .getOrDefault(brand + "|5m|" + Instant.ofEpochSecond(t), Map.of())
              .forEach((name, amount) -> add(expected, name, amount));
        }
        if (latest.containsKey(key)) {
          compare(key, latest.get(key), expected, wrong);
        } else {
          wrong.add(key + " is missing");
        }
      }
    }
    return wrong;
  }

  private static void compare(
      String key, JsonNode record, Map<String, Long> expected, List<String> wrong) {
    List<String> holders = new ArrayList<>(List.of("", "/originals", "/reach"));
    for (String map : List.of("/by_source", "/by_topic")) {
      record.at(map).fieldNames().forEachRemaining(name -> holders.add(map + "/" + name));
    }
    Map<String, Long> found = new TreeMap<>();
    for (String holder : holders) {
      LABELS.forEach(l -> add(found, holder + "/" + l, record.at(holder + "/" + l).asLong()));
    }
    add(found, "score", Math.round(record.get("mean_score").asDouble() * total(found, "") * 1e6));
    if (!found.equals(expected)
        || !isNet(record.path("net_sentiment"), expected, "")
        || !isNet(record.path("reach_weighted_sentiment"), expected, "/reach")) {
      wrong.add(key + " should be " + expected + " but is " + record);
    }
  }

  private static boolean isNet(JsonNode value, Map<String, Long> sums, String holder) {
    double net =
        sums.getOrDefault(holder + "/positive", 0L) - sums.getOrDefault(holder + "/negative", 0L);
    return value.isNumber()
        && Math.abs(value.asDouble() - net / Math.max(1, total(sums, holder))) < 1e-9;
  }

  private static long total(Map<String, Long> sums, String holder) {
    return LABELS.stream().mapToLong(label -> sums.getOrDefault(holder + "/" + label, 0L)).sum();
  }
}
