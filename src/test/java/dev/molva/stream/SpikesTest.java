package dev.molva.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.model.Label;
import dev.molva.serde.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SpikesTest {
  @AutoClose private final Rig rig = new Rig(Values.Format.AVRO, "UTC");

  @Test
  void shouldAlertWithTopicsAndExamplesAndThenCoolDown() {
    calmDay(rig);
    rig.send(
        "{'id':'loud','reach':5000,'text':'ВТБ плохой, карта 4276 1234 5678 9012 %s'}"
            .formatted("😡".repeat(200)));
    rig.send("{'id':'gone','reach':9000,'text':'ВТБ плохой, удалю'}");
    rig.settle();
    rig.send("{'id':'gone','deleted':true}");
    outage(rig, rig.now());
    List<TestRecord<String, JsonNode>> alerts = alerts(rig);
    assertThat(alerts).extracting(TestRecord::key).containsExactly("vtb");
    JsonNode alert = alerts.get(0).value();
    assertThat(alert.get("start").asText()).isEqualTo("2026-03-01T12:00:00Z");
    assertThat(alert.get("negative").asLong()).isEqualTo(31);
    assertThat(alert.get("expected").asDouble()).isBetween(0.01, 1.0);
    assertThat(alert.get("topics"))
        .extracting(JsonNode::asText)
        .startsWith("app")
        .contains("cards");
    assertThat(alert.get("examples").findValuesAsText("key"))
        .hasSize(3)
        .startsWith("tweet:loud")
        .doesNotContain("tweet:gone");
    assertThat(alert.at("/examples/0/text").asText())
        .startsWith("ВТБ плохой, карта •••• ")
        .endsWith("😡…");

    rig.advance(Duration.ofMinutes(5));
    outage(rig, rig.now());
    assertThat(alerts(rig)).isEmpty();

    rig.advance(Duration.ofMinutes(90));
    assertThat(rig.size(Spikes.WATCHES)).as("no text is kept").isZero();
    outage(rig, rig.now());
    assertThat(alerts(rig)).hasSize(1);
    assertThat(rig.meters.counter("molva.alerts.raised").count()).isEqualTo(2);
  }

  @Test
  void shouldRaiseNoneForASpikeThatIsOverOrYetToCome() {
    calmDay(rig);
    outage(rig, rig.now().minus(Duration.ofMinutes(16)));
    outage(rig, rig.now().minus(Duration.ofHours(5)));
    outage(rig, rig.now().plus(Duration.ofHours(3)));
    rig.send("{'text':'ВТБ плохой'}");
    assertThat(alerts(rig)).isEmpty();
  }

  @Test
  void shouldWaitForABaselineThatIsStillArriving() {
    calmDay(rig);
    outage(rig, rig.now());
    // A lagging partition shows that the hour before was just as bad.
    for (int minutes = 70; minutes > 10; minutes -= 10) {
      for (int i = 0; i < 5; i++) {
        outage(rig, rig.now().minus(Duration.ofMinutes(minutes)));
      }
      rig.settle();
    }
    assertThat(alerts(rig)).isEmpty();
  }

  @Test
  void shouldRaiseNoneForAPromotedReplay() {
    calmDay(rig);
    for (int id = 0; id < 30; id++) {
      rig.send("{'id':%d,'text':'ВТБ'}".formatted(id));
    }
    rig.settle();
    for (int id = 0; id < 30; id++) {
      String key = "tweet:" + id;
      Version live = rig.<byte[], Version>store(Ledger.WINNERS).get(key.getBytes(UTF_8));
      List<Version.Vote> votes = List.of(new Version.Vote("vtb", Label.NEGATIVE, -1));
      rig.toLedger(
          key,
          new Version(live.rank(), live.period(), votes, live.traits(), "ВТБ").withRevision(1));
    }
    assertThat(alerts(rig)).isEmpty();
    assertThat(rig.counts("vtb|5m|2026-03-01T12:00:00Z")).isEqualTo("30/0/0");
  }

  @Test
  void shouldRaiseNoneWhenSwitchedOff() {
    try (Rig off =
        new Rig(Values.Format.AVRO, Rig.settings("UTC", Horizon.NONE, null), Rig.START)) {
      calmDay(off);
      outage(off, off.now());
      assertThat(alerts(off)).isEmpty();
    }
  }

  private static void calmDay(Rig rig) {
    for (int i = 1; i <= 72; i++) {
      rig.send(
          "{'text':'ВТБ %s','created_at':'%s'}"
              .formatted(i % 2 == 0 ? "плохой" : "хороший", rig.now().minusSeconds(1200L * i)));
    }
    rig.settle();
  }

  private static void outage(Rig rig, Instant time) {
    for (int i = 0; i < 30; i++) {
      rig.send("{'text':'Приложение ВТБ плохое, раз %d','created_at':'%s'}".formatted(i, time));
    }
  }

  private static List<TestRecord<String, JsonNode>> alerts(Rig rig) {
    for (int i = 0; i < 6; i++) {
      rig.settle();
    }
    return rig.read("molva.alerts");
  }
}
