package dev.molva.stream;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.apache.kafka.streams.test.TestRecord;

/** Edits, deletions and repeats in any order, against a recount of the scored events. */
class AnyOrderTest {
  private static final ZoneId ZONE = ZoneId.of("Asia/Kolkata");
  private static final List<String> LABELS = List.of("negative", "neutral", "positive");
  private static final List<String> TEXTS =
      List.of(
          "ВТБ плохой, приложение не работает",
          "RT @anna: ВТБ плохой, сняли комиссию с карты",
          "ВТБ хороший, МТС плохой",
          "ВТБ дал кредит",
          "ничего");
  private static final Comparator<JsonNode> WINNER =
      Comparator.comparing((JsonNode event) -> time(event, "updated_at"))
          .thenComparing(event -> event.get("deleted").asBoolean())
          .thenComparingLong(event -> event.get("content_hash").asLong());

  @Property(tries = 4, seed = "6", shrinking = ShrinkingMode.OFF)
  void shouldEndEqualToARecountOfTheWinners(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> versions = versions(random);
    Map<String, String> first = finalWindows(versions, random);
    assertThat(first).hasSizeGreaterThan(50);
    assertThat(first.get("vtb|5m|2026-03-01T11:55:00Z")).contains("\"other\"");

    versions.addAll(List.copyOf(versions.subList(0, 80)));
    Collections.shuffle(versions, random);
    assertThat(finalWindows(versions, random)).isEqualTo(first);
  }

  /** Half are in one bucket, which so has more sources than it can list. */
  private static List<String> versions(Random random) {
    List<String> versions = new ArrayList<>();
    for (int i = 0; i < 400; i++) {
      versions.add(
          ("{'source':'s%d','id':%d,'updated_at':%d,'created_at':'%s','deleted':%b,'reach':%d,"
                  + "'author':'%s','text':'%s'}")
              .formatted(
                  random.nextInt(70),
                  random.nextInt(3),
                  1_700_000_000 + random.nextInt(2),
                  Rig.START.minusSeconds(random.nextBoolean() ? 100 : random.nextInt(200_000)),
                  random.nextInt(8) == 0,
                  random.nextInt(1000),
                  random.nextInt(8) == 0 ? "@vtb" : "anna",
                  TEXTS.get(random.nextInt(TEXTS.size()))));
    }
    return versions;
  }

  private static Map<String, String> finalWindows(List<String> versions, Random random) {
    try (Rig rig = new Rig(Values.Format.AVRO, ZONE.getId())) {
      for (String version : versions) {
        rig.send(version);
        if (random.nextInt(30) == 0) {
          rig.settle();
        }
        if (random.nextInt(100) == 0) {
          rig.advance(Duration.ofMinutes(3));
        }
      }
      rig.settle();
      rig.advance(Duration.between(rig.now(), Rig.START.plus(Duration.ofMinutes(50))));
      rig.settle();
      assertThat(rig.read("molva.rejected")).isEmpty();

      Map<String, Map<String, Long>> emitted = new HashMap<>();
      Map<String, String> windows = new HashMap<>();
      rig.windows()
          .forEach(
              (key, window) -> {
                if (!sums(window).isEmpty()) {
                  emitted.put(key, sums(window));
                  windows.put(key, window.toString());
                }
              });
      assertThat(emitted).isEqualTo(recount(rig.read("molva.scored"), rig.now()));
      return windows;
    }
  }

  /** A window's sums that are not zero, under such names as "by_source/s1/negative". */
  private static Map<String, Long> sums(JsonNode window) {
    Map<String, JsonNode> counts = new HashMap<>(Map.of("", window));
    List.of("originals", "reach").forEach(name -> counts.put(name, window.get(name)));
    for (String map : List.of("by_source", "by_topic")) {
      window.get(map).forEachEntry((name, part) -> counts.put(map + "/" + name, part));
    }
    Map<String, Long> sums = new TreeMap<>();
    counts.forEach(
        (name, part) -> LABELS.forEach(l -> sums.put(name + "/" + l, part.get(l).asLong())));
    long posts = LABELS.stream().mapToLong(label -> window.get(label).asLong()).sum();
    sums.put("score", Math.round(window.get("mean_score").asDouble() * posts * 1e6));
    sums.values().removeIf(sum -> sum == 0);
    return sums;
  }

  private static Map<String, Map<String, Long>> recount(
      List<TestRecord<String, JsonNode>> scored, Instant now) {
    Map<String, JsonNode> winners = new HashMap<>();
    scored.forEach(
        event -> winners.merge(event.key(), event.value(), BinaryOperator.maxBy(WINNER)));
    Map<String, List<Map.Entry<JsonNode, JsonNode>>> mentions = new HashMap<>();
    for (JsonNode post : winners.values()) {
      for (JsonNode brand : post.get("brands")) {
        if (!brand.get("own_account").asBoolean()) {
          for (String window : windowsOf(time(post, "created_at"), now)) {
            mentions
                .computeIfAbsent(brand.get("brand").asText() + window, key -> new ArrayList<>())
                .add(Map.entry(post, brand));
          }
        }
      }
    }
    Map<String, Map<String, Long>> windows = new HashMap<>();
    mentions.forEach((key, own) -> windows.put(key, recount(own)));
    return windows;
  }

  private static Map<String, Long> recount(List<Map.Entry<JsonNode, JsonNode>> mentions) {
    List<String> listed =
        mentions.stream()
            .map(mention -> mention.getKey().get("source").asText())
            .distinct()
            .sorted(Comparator.comparingInt(String::length).thenComparing(name -> name))
            .limit(32)
            .toList();
    Map<String, Long> sums = new TreeMap<>();
    for (Map.Entry<JsonNode, JsonNode> mention : mentions) {
      JsonNode post = mention.getKey();
      String label = "/" + mention.getValue().get("label").asText();
      String source = post.get("source").asText();
      sums.merge(label, 1L, Long::sum);
      sums.merge("score", Math.round(mention.getValue().get("score").asDouble() * 1e6), Long::sum);
      sums.merge("originals" + label, post.get("retweet").asBoolean() ? 0L : 1L, Long::sum);
      sums.merge("reach" + label, post.get("reach").asLong(), Long::sum);
      sums.merge(
          "by_source/" + (listed.contains(source) ? source : "other") + label, 1L, Long::sum);
      post.get("topics").forEach(t -> sums.merge("by_topic/" + t.asText() + label, 1L, Long::sum));
    }
    sums.values().removeIf(sum -> sum == 0);
    return sums;
  }

  private static List<String> windowsOf(Instant created, Instant now) {
    long period = created.getEpochSecond() / 300;
    long age = now.getEpochSecond() / 300 - period;
    List<String> windows = new ArrayList<>();
    windows.add("|5m|" + Instant.ofEpochSecond(period * 300));
    windows.add("|1h|" + created.truncatedTo(ChronoUnit.HOURS));
    windows.add("|day|" + created.atZone(ZONE).truncatedTo(ChronoUnit.DAYS).toInstant());
    if (age < 12) {
      windows.add("|last-1h");
    }
    if (age < 288) {
      windows.add("|last-24h");
    }
    return windows;
  }

  private static Instant time(JsonNode event, String field) {
    return Instant.parse(event.get(field).asText());
  }
}
