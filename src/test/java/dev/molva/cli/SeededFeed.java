package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.cli.Recount.Fact;
import dev.molva.cli.Recount.Vote;
import dev.molva.serde.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Posts with their edits, deletions and copies, and bad records, all shuffled. Each is made from
 * what the fake model and the bundled word lists must find in it, so no scoring is needed to check.
 */
final class SeededFeed {
  /** In every text, and in every key and id. Neither may reach a log. */
  static final List<String> SECRETS = List.of("тайна", "secret-");

  /** The fake model fails on a text with this word. */
  static final String POISON = "отрава";

  private static final Duration SPAN = Duration.ofDays(30);
  private static final List<String> BRANDS = List.of("sberbank", "vtb", "mts", "beeline");
  private static final List<String> NAMES = List.of("Сбербанк", "ВТБ", "МТС", "Билайн");
  private static final List<String> LABELS = List.of("negative", "neutral", "positive");
  private static final List<String> OPINIONS = List.of("плохой", "обычный", "хороший");
  private static final List<Long> SCORES = List.of(-700_000L, 0L, 600_000L);
  private static final List<String> TOPICS = List.of("app", "fees");
  private static final List<String> TOPIC_WORDS = List.of("приложение", "комиссия");

  /**
   * One input record.
   *
   * @param post null if the value is {@code bytes}
   * @param fact null if the record must be rejected
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Item(String topic, Instant timestamp, ObjectNode post, byte[] bytes, Fact fact) {}

  final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  final List<Item> items = new ArrayList<>();
  private final Random random;

  SeededFeed(long seed, int posts) {
    random = new Random(seed);
    for (int n = 0; n < posts; n++) {
      // Ids repeat across the two sources.
      addPost(n % 2 == 0 ? "tweet" : "review", "secret-" + n / 2);
      if (random.nextInt(50) == 0) {
        addBadRecord(n);
      }
    }
    Collections.shuffle(items, random);
  }

  List<Fact> facts() {
    return items.stream().map(Item::fact).filter(fact -> fact != null).toList();
  }

  /** What the fake model makes of a clause with this adjective. */
  static Vote vote(String brand, String opinion) {
    int index = OPINIONS.indexOf(opinion);
    return new Vote(brand, LABELS.get(index), SCORES.get(index));
  }

  private void addPost(String source, String id) {
    Instant created = someTime();
    if (random.nextInt(20) == 0) {
      Item bare = version(source, id, created, created);
      bare.post().remove(List.of("id", "source", "created_at", "updated_at"));
      items.add(new Item(source + "s", created, bare.post(), null, bare.fact()));
      return;
    }
    Instant updated = created;
    items.add(version(source, id, created, updated));
    while (random.nextInt(10) == 0) {
      updated = updated.plusSeconds(1 + random.nextInt(60));
      items.add(version(source, id, random.nextInt(4) == 0 ? someTime() : created, updated));
    }
    if (random.nextInt(30) == 0) {
      items.add(items.get(items.size() - 1));
    }
    if (random.nextInt(15) == 0) {
      // Before the last version, tied with it, or after it.
      Instant at = updated.plusSeconds(random.nextInt(3) - 1);
      ObjectNode deletion = identity(source, id, at).put("deleted", true);
      Fact fact = new Fact(source + ":" + id, at, true, at, source, false, 1, List.of(), List.of());
      items.add(new Item(someTopic(), now, deletion, null, fact));
    }
  }

  private Item version(String source, String id, Instant created, Instant updated) {
    ObjectNode post = identity(source, id, updated).put("created_at", created.toString());
    boolean retweet = random.nextInt(8) == 0;
    boolean ownAccount = random.nextInt(20) == 0;
    post.put("author", ownAccount ? "sberbank" : "reader");
    long reach = 1;
    if (random.nextBoolean()) {
      reach = random.nextInt(100_000);
      post.put("reach", reach);
    }
    List<String> clauses = new ArrayList<>();
    List<Vote> votes = new ArrayList<>();
    int brand = random.nextInt(BRANDS.size());
    for (int left = List.of(0, 1, 1, 1, 2).get(random.nextInt(5)); left > 0; left--) {
      brand = (brand + 1) % BRANDS.size();
      String opinion = OPINIONS.get(random.nextInt(OPINIONS.size()));
      clauses.add(NAMES.get(brand) + " " + opinion);
      if (!ownAccount || brand != 0) {
        votes.add(vote(BRANDS.get(brand), opinion));
      }
    }
    StringBuilder text = new StringBuilder(retweet ? "RT @reader: " : "");
    text.append(String.join(", а ", clauses)).append(' ').append(SECRETS.get(0));
    List<String> topics = new ArrayList<>();
    for (int topic = 0; topic < TOPICS.size(); topic++) {
      if (random.nextInt(3) == 0) {
        topics.add(TOPICS.get(topic));
        text.append(' ').append(TOPIC_WORDS.get(topic));
      }
    }
    post.put("text", text.toString());
    Fact fact =
        new Fact(source + ":" + id, updated, false, created, source, retweet, reach, topics, votes);
    return new Item(someTopic(), now, post, null, fact);
  }

  /** Those that can be read claim to be the latest version of a good post, and must not count. */
  private void addBadRecord(int n) {
    ObjectNode post = version("tweet", "secret-" + n / 2, now, now.plusSeconds(3600)).post();
    byte[] bytes = null;
    switch (random.nextInt(6)) {
      case 0 -> post.put("created_at", "2099-01-01T00:00:00Z");
      case 1 -> post.remove("text");
      case 2 -> post.put("text", "ВТБ тайна " + POISON);
      case 3 -> bytes = "{\"text\": \"ВТБ тайна".getBytes(UTF_8);
      case 4 -> bytes = new byte[] {0, 127, 1, 2, 3, 4};
      default -> post = null;
    }
    items.add(new Item(someTopic(), now, bytes == null ? post : null, bytes, null));
  }

  private static ObjectNode identity(String source, String id, Instant updated) {
    return Json.MAPPER
        .createObjectNode()
        .put("source", source)
        .put("id", id)
        .put("updated_at", updated.toString());
  }

  private Instant someTime() {
    return now.minusSeconds(random.nextLong(SPAN.toSeconds()));
  }

  private String someTopic() {
    return random.nextBoolean() ? "tweets" : "reviews";
  }
}
