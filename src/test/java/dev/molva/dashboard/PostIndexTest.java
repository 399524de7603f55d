package dev.molva.dashboard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.dashboard.Scope.Counting;
import dev.molva.model.Label;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostIndexTest {
  private static final Scope EVERYONE = new Scope(null, null, Counting.ALL);
  private static final long MINUTE = 60_000;

  @TempDir Path folder;
  @AutoClose private PostIndex index;
  private Feeder feeder;

  @BeforeEach
  void open() {
    index = new PostIndex(folder);
    feeder = new Feeder(index);
  }

  /** With only the fields that release 0.1.0 wrote. Brands are given as "vtb:negative". */
  private static ObjectNode post(String text, long createdMs, String... brands) {
    ObjectNode event =
        Feeder.json("{\"source\": \"tweet\", \"label\": \"negative\", \"score\": -0.5}")
            .put("text", text)
            .put("created_at", Instant.ofEpochMilli(createdMs).toString())
            .put("updated_at", "2026-03-01T00:00:00Z");
    for (String brand : brands) {
      String[] parts = brand.split(":", -1);
      event
          .withArrayProperty("brands")
          .addObject()
          .put("brand", parts[0])
          .put("label", parts[1])
          .put("own_account", parts.length > 2);
    }
    return event;
  }

  private static PostSearch search(Scope scope, Label label, String topic, String source) {
    return new PostSearch(0, Long.MAX_VALUE, scope, label, topic, source, false);
  }

  private static Scope brand(String id) {
    return new Scope(null, id, Counting.ALL);
  }

  private List<String> texts() {
    return texts(search(EVERYONE, null, null, null));
  }

  private List<String> texts(PostSearch search) {
    List<String> texts = new ArrayList<>();
    PostSearch.Cursor cursor = null;
    do {
      PostSearch.Page page = search.page(index.database, cursor, 2);
      page.posts().forEach(post -> texts.add(post.get("text").asText()));
      cursor = page.next() == null ? null : PostSearch.Cursor.parse(page.next().text());
    } while (cursor != null);
    return texts;
  }

  @Test
  void shouldShowOnlyTheWinnerWhateverTheOrder() {
    String later = "2026-03-02T00:00:00Z";
    List<ObjectNode> ranked =
        List.of(
            post("with no hash", 1, "vtb:negative"),
            post("with a low hash", 2, "mts:negative").put("content_hash", -5),
            post("with a high hash", 3, "vtb:neutral", "mts:neutral").put("content_hash", 7),
            post("replayed", 4).put("content_hash", -9).put("revision", 1),
            post("", 5).put("deleted", true).put("content_hash", -20),
            post("edited", 6, "vtb:positive").put("updated_at", later).put("content_hash", -30));
    Random random = new Random(1);
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 200; id++) {
      List<ObjectNode> versions = new ArrayList<>(ranked.subList(0, 1 + id % ranked.size()));
      ObjectNode winner = versions.get(versions.size() - 1);
      if (!winner.has("deleted")) {
        expected.add(winner.get("text").asText());
      }
      versions.add(versions.get(random.nextInt(versions.size())));
      Collections.shuffle(versions, random);
      for (ObjectNode version : versions) {
        feeder.add("tweet:" + id, version);
      }
    }
    feeder.commit();
    assertThat(texts()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(texts(search(brand("vtb"), Label.POSITIVE, null, null))).containsOnly("edited");
    assertThat(index.database.read("SELECT 1 FROM mention WHERE created = 1", row -> 1))
        .hasSize(Collections.frequency(expected, "with no hash"));
  }

  @Test
  void shouldNarrowByEachThingThatAFigureIsCountedBy() {
    ObjectNode fees = post("fees", 40, "vtb:negative").put("source", "review");
    fees.putArray("topics").add("fees").add("app");
    feeder
        .add("1", post("both", 10, "vtb:negative", "mts:positive"))
        .add("2", post("nobody", 20))
        .add("3", post("own", 30, "vtb:positive:own"))
        .add("4", fees)
        .add("5", post("copy", 40, "mts:negative").put("retweet", true))
        .commit();
    assertThat(texts()).containsExactly("copy", "fees", "own", "nobody", "both");
    assertThat(texts(search(brand("vtb"), null, null, null))).containsExactly("fees", "both");
    assertThat(texts(search(brand("mts"), Label.NEGATIVE, null, null))).containsExactly("copy");
    assertThat(texts(search(EVERYONE, Label.NEGATIVE, null, null))).doesNotContain("nobody");
    assertThat(texts(search(EVERYONE, null, "app", null))).containsExactly("fees");
    assertThat(texts(search(EVERYONE, null, "fee", null))).isEmpty();
    assertThat(texts(search(EVERYONE, null, null, "review"))).containsExactly("fees");
    assertThat(texts(search(EVERYONE, null, null, "' OR ''='"))).isEmpty();
    assertThat(texts(search(new Scope(Set.of("mts"), null, Counting.ORIGINALS), null, null, null)))
        .containsExactly("both");
    assertThat(texts(new PostSearch(10, 40, EVERYONE, null, null, null, true)))
        .containsExactly("both");
  }

  @Test
  void shouldFindARarePostBeyondWhatOnePageLooksThrough() {
    String[] many = new String[199];
    Arrays.setAll(many, i -> i + ":neutral");
    feeder.add("old", post("old", 0, "vtb:negative"));
    int crowd = PostSearch.LONGEST_SCAN / many.length + 2;
    for (int i = 1; i <= crowd; i++) {
      feeder.add("crowd" + i, post("crowd", i, many));
    }
    feeder.commit();
    PostSearch rare = search(EVERYONE, Label.NEGATIVE, null, null);
    assertThat(rare.page(index.database, null, 10).posts()).isEmpty();
    assertThat(texts(rare)).containsExactly("old");
  }

  @Test
  void shouldEndAPageOfLongPostsEarly() {
    for (int i = 0; i < 60; i++) {
      feeder.add("long" + i, post("я".repeat(Card.LONGEST_TEXT), i));
    }
    feeder.commit();
    PostSearch.Page page = search(EVERYONE, null, null, null).page(index.database, null, 200);
    assertThat(page.posts()).hasSizeBetween(20, 30);
    assertThat(page.next().created()).isEqualTo(59 - page.posts().size());
  }

  @Test
  void shouldLeaveNoTextOfADeletedPostOnDisk() throws IOException {
    feeder.add("1", post("my-secret ".repeat(900), 1, "vtb:negative")).commit();
    feeder.add("1", post("", 1).put("deleted", true)).commit();
    index.close();
    assertThat(Files.readString(folder.resolve("posts.db"), ISO_8859_1)).doesNotContain("secret");
    assertThat(folder.resolve("posts.db-wal")).doesNotExist();
  }

  @Test
  void shouldForgetWhatTheTopicHasDroppedAndStillRefuseAnOlderVersion() {
    feeder.add("1", post("dropped", 1).put("revision", 1)).add("2", post("kept", 2));
    index.expire(Index.place(0, 0), Index.place(0, 1));
    feeder.add("1", post("older", 1)).commit();
    assertThat(texts()).containsExactly("kept");
  }

  @Test
  void shouldCutALongTextBetweenCharacters() {
    ObjectNode event = post("😡".repeat(Card.LONGEST_TEXT + 1), 1);
    event.set("lexicon", Feeder.json("{\"terms\": [{\"start\": 10000, \"end\": 10001}]}"));
    JsonNode card = Card.of(event);
    assertThat(card.get("text").asText()).isEqualTo("😡".repeat(Card.LONGEST_TEXT) + "…");
    assertThat(card.get("terms")).isEmpty();
  }

  @Test
  void shouldResumeFromWhatWasCommittedOfTheSameTopicOnly() {
    feeder.add("1", post("committed", 1)).commit();
    feeder.add("2", post("not committed", 2));
    index.close();
    open();
    assertThat(index.resume(Feeder.TOPIC_ID)).isEqualTo(Map.of(0, 1L));
    assertThat(texts()).containsExactly("committed");
    assertThat(index.resume("another topic")).isEmpty();
    assertThat(texts()).isEmpty();
  }

  @Test
  void shouldStartAgainFromADamagedFile() throws IOException {
    feeder.add("1", post("lost", 1)).commit();
    index.close();
    Files.writeString(folder.resolve("posts.db"), "not a database ".repeat(500));
    open();
    assertThat(index.resume(Feeder.TOPIC_ID)).isEmpty();
    feeder.add("1", post("read again", 1)).commit();
    assertThat(texts()).containsExactly("read again");
  }

  @Test
  void shouldCallAFeedSilentByItsOwnRhythm() {
    assertThat(state(0)).isEqualTo(Status.State.WAITING);
    for (int hour = 0; hour < 10; hour++) {
      feeder.add("hourly" + hour, post("", 1), hour * MINUTE * 60).commit();
    }
    assertThat(state(9 * 60 + 90)).isEqualTo(Status.State.LIVE);
    for (int minute = 700; minute <= 720; minute++) {
      feeder.add("steady" + minute, post("", 1), minute * MINUTE).commit();
    }
    assertThat(state(725)).isEqualTo(Status.State.LIVE);
    assertThat(state(727)).isEqualTo(Status.State.SILENT);
  }

  private Status.State state(long minute) {
    List<Follower.Progress> caughtUp = List.of(new Follower.Progress(true, false, 0, 0));
    return Status.of(caughtUp, index.arrivals.latest().orElse(null), minute * MINUTE).state();
  }
}
