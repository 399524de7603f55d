package dev.molva.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.Resources;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.Origin;
import dev.molva.serde.Values;
import io.micrometer.core.instrument.Gauge;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class IntakeTest {
  @AutoClose private final Rig rig = new Rig(Values.Format.AVRO, "UTC");

  @Test
  void shouldEmitAWholeScoredEvent() {
    rig.send(
        "{'id':17,'created_at':'2026-03-01T09:30:00Z','text':'ВТБ плохой, а МТС хороший','reach':5}");
    rig.settle();
    TestRecord<String, JsonNode> event = rig.read("molva.scored").get(0);
    assertThat(event.key()).isEqualTo("tweet:17");
    assertThat(event.getRecordTime()).isAfterOrEqualTo(Rig.START);
    ObjectNode value = (ObjectNode) event.value();
    assertThat(value.remove("lexicon").get("terms").findValuesAsText("lemma"))
        .containsExactly("плохой", "хороший");
    assertThat(value.remove("content_hash").asLong()).isNotZero();
    assertThat(value.toString().replace('"', '\''))
        .isEqualTo(
            """
        {'id':'17','source':'tweet','created_at':'2026-03-01T09:30:00Z','updated_at':'2026-03-01T12:01:00Z',\
        'deleted':false,'language':'ru','text':'ВТБ плохой, а МТС хороший','reach':5,'label':'negative','score':-0.7,\
        'probabilities':{'negative':0.8,'neutral':0.1,'positive':0.1},'brands':[\
        {'brand':'vtb','label':'negative','score':-0.7,'probabilities':{'negative':0.8,'neutral':0.1,'positive':0.1},'own_account':false},\
        {'brand':'mts','label':'positive','score':0.6,'probabilities':{'negative':0.1,'neutral':0.2,'positive':0.7},'own_account':false}],\
        'lemmas':['втб','плохой','а','мтс','хороший'],'model':'fake@0','topics':[],'retweet':false,'revision':0}""");
  }

  @Test
  void shouldNotTrustARecordsTimestampFromTheFarFuture() {
    rig.send(
        "molva.tweets",
        new TestRecord<>(
            null, "{\"text\":\"\"}".getBytes(UTF_8), Instant.parse("2099-01-01T00:00:00Z")));
    rig.settle();
    TestRecord<String, JsonNode> event = rig.read("molva.scored").get(0);
    Instant given = Instant.parse(event.value().get("created_at").asText());
    assertThat(given).isBeforeOrEqualTo(Instant.now());
    assertThat(RecordTime.stated(event.headers()))
        .contains(new Origin("molva.tweets", 0, 0, given.toEpochMilli()));
  }

  @Test
  void shouldReadAvroAndDropOnlyItsSchemaHeader() {
    Schema post = new Schema.Parser().parse(Resources.read("schemas/Post.avsc"));
    byte[] framed =
        rig.values.write(
            "molva.reviews",
            new GenericRecordBuilder(post).set("text", "хорошо").set("brand", "Сбер").build());
    Headers headers =
        new RecordHeaders()
            .add("trace", new byte[] {7})
            .add(AvroSerde.VALUE_SCHEMA_HEADER, Arrays.copyOf(framed, 5));
    rig.send(
        "molva.reviews",
        new TestRecord<>(null, Arrays.copyOfRange(framed, 5, framed.length), headers, Rig.START));
    rig.settle();
    TestRecord<String, JsonNode> event = rig.read("molva.scored").get(0);
    assertThat(event.key()).isEqualTo("review:molva.reviews:0:0");
    assertThat(event.headers()).map(Header::key).containsExactly("trace");
    assertThat(rig.counts("sberbank|last-1h")).isEqualTo("0/0/1");
  }

  @Test
  void shouldRejectBadRecordsWithTheirBytesAndGoOn() throws IOException {
    byte[] huge = new byte[1_000_000];
    for (byte[] value :
        Arrays.asList(
            "oops".getBytes(UTF_8),
            null,
            new byte[0],
            new byte[] {0, 0, 0, 9, 9, 1},
            "[".repeat(9999).getBytes(UTF_8))) {
      rig.send("molva.tweets", new TestRecord<>("key".getBytes(UTF_8), value, Rig.START));
    }
    rig.send("{'text':'ВТБ','created_at':'2099-01-01'}");
    rig.send("{'text':'" + "😡".repeat(49_000) + "'}");
    rig.send("{'text':'ВТБ'}");
    rig.settle();
    rig.send("molva.tweets", new TestRecord<>(null, huge, Rig.START));

    List<TestRecord<String, JsonNode>> rejected = rig.read("molva.rejected");
    assertThat(rejected)
        .map(record -> record.value().get("code").asText())
        .containsExactly(
            "malformed",
            "malformed",
            "invalid",
            "unknown_schema",
            "malformed",
            "invalid",
            "too_large",
            "too_large");
    assertThat(rejected.get(0).key()).isEqualTo("key");
    assertThat(rejected.get(0).value().get("value").binaryValue())
        .isEqualTo("oops".getBytes(UTF_8));
    assertThat(rejected.get(7).value().get("value").binaryValue()).hasSize(256 * 1024);
    assertThat(rejected.get(7).value().get("size").asInt()).isEqualTo(huge.length);
    assertThat(rig.read("molva.scored")).hasSize(1);
    assertThat(rig.counts("vtb|last-24h")).isEqualTo("0/1/0");
  }

  @Test
  void shouldStoreAndPauseWhileTheModelIsStuckThenForwardInOrder() {
    CompletableFuture<Void> gate = rig.model.hold();
    int posts = Rig.MOST_PENDING + 1;
    IntStream.range(0, posts).forEach(i -> rig.send("{'id':" + i + ",'text':'ВТБ'}"));
    rig.advance(Duration.ofSeconds(1));
    assertThat(rig.read("molva.scored")).isEmpty();
    assertThat(rig.pending()).isEqualTo(posts);
    Gauge paused = rig.meters.get("molva.intake.paused").gauge();
    await().until(() -> paused.value() == 1);

    gate.complete(null);
    rig.settle();
    assertThat(paused.value()).isZero();
    assertThat(
            rig.read("molva.scored").stream()
                .mapToInt(event -> event.value().get("id").asInt())
                .toArray())
        .isEqualTo(IntStream.range(0, posts).toArray());
  }

  @Test
  void shouldRetryAFailedCallAndRejectOnlyAPostThatAlwaysFails() {
    AtomicInteger failuresLeft = new AtomicInteger(2);
    rig.model.failOn(text -> text.contains("яд") || failuresLeft.getAndDecrement() > 0);
    rig.send("{'id':1,'text':'ВТБ'}");
    rig.send("{'id':2,'text':'ВТБ яд'}");
    rig.send("{'id':3,'text':'ВТБ хороший'}");
    rig.settle();
    assertThat(rig.read("molva.scored")).map(TestRecord::key).containsExactly("tweet:1", "tweet:3");
    assertThat(rig.read("molva.rejected"))
        .singleElement()
        .satisfies(
            record -> {
              assertThat(record.value().get("code").asText()).isEqualTo("unscorable");
              assertThat(record.value().get("reason").asText()).doesNotContain("яд");
            });
  }

  @Test
  void shouldKeepEachRecordsOwnKeyTimeAndHeadersWhenTheTimerForwardsThem() {
    CompletableFuture<Void> gate = rig.model.hold();
    for (byte n = 0; n < 3; n++) {
      byte[] post = ("{\"id\":" + n + ",\"text\":\"ВТБ\"}").getBytes(UTF_8);
      Headers headers = new RecordHeaders().add("n", new byte[] {n});
      rig.send("molva.tweets", new TestRecord<>(null, post, headers, Rig.START.minusSeconds(n)));
    }
    gate.complete(null);
    rig.settle();
    List<TestRecord<String, JsonNode>> events = rig.read("molva.scored");
    for (byte n = 0; n < 3; n++) {
      assertThat(events.get(n).key()).isEqualTo("tweet:" + n);
      assertThat(events.get(n).headers()).containsExactly(new RecordHeader("n", new byte[] {n}));
      assertThat(events.get(n).value().get("created_at").asText())
          .isEqualTo(Rig.START.minusSeconds(n).toString());
    }
  }

  @Test
  void shouldRestoreAPendingRecordExactly() {
    Input input =
        new Input(
            5, new Origin("t", 1, 2, 3), null, new byte[] {4}, new RecordHeaders().add("h", null));
    Input restored =
        Input.SERDE.deserializer().deserialize("", Input.SERDE.serializer().serialize("", input));
    assertThat(restored).usingRecursiveComparison().isEqualTo(input);
  }
}
