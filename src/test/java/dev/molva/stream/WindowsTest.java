package dev.molva.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.model.Label;
import dev.molva.serde.Values;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WindowsTest {
  @AutoClose private final Rig rig = new Rig(Values.Format.JSON, "Europe/Moscow");

  @Test
  void shouldCountInEveryTumblingWindowHoweverLate() {
    rig.send("{'text':'ВТБ плохой'}");
    rig.send("{'text':'ВТБ плохой','created_at':'2014-05-01T20:59:59.999Z'}");
    rig.send("{'text':'ВТБ хороший','created_at':'2014-05-01T20:00:00Z'}");
    rig.send("{'text':'ВТБ хороший','created_at':'2014-05-01T20:04:00Z'}");
    rig.send("{'text':'ВТБ и ещё раз ВТБ','created_at':'2014-05-01T21:00:00Z'}");
    rig.settle();
    assertThat(rig.counts("vtb|5m|2014-05-01T20:00:00Z")).isEqualTo("0/0/2");
    assertThat(rig.counts("vtb|5m|2014-05-01T21:00:00Z")).isEqualTo("0/1/0");
    // Moscow was four hours ahead then.
    assertThat(rig.counts("vtb|day|2014-05-01T20:00:00Z")).isEqualTo("1/1/2");
    assertThat(rig.windows().get("vtb|1h|2014-05-01T20:00:00Z").toString().replace('"', '\''))
        .startsWith(
            """
            {'brand':'vtb','window':'1h','start':'2014-05-01T20:00:00Z','end':'2014-05-01T21:00:00Z',\
            'negative':1,'neutral':0,'positive':2,'net_sentiment':0.3333333333333333,'mean_score':0.16666666666666666,""");
  }

  @Test
  void shouldSlideRollingWindowsWithTheClockAndThenFallSilent() {
    rig.send("{'text':'ВТБ плохой'}");
    rig.send("{'text':'ВТБ хороший','created_at':'2026-03-01T08:00:00Z'}");
    rig.send("{'text':'МТС','created_at':'2026-03-01T14:00:00Z'}");
    rig.settle();
    assertThat(rig.counts("vtb|last-1h")).isEqualTo("1/0/0");
    assertThat(rig.counts("vtb|last-24h")).isEqualTo("1/0/1");
    assertThat(rig.counts("mts|last-1h")).isEqualTo("0/0/0");

    rig.advance(Duration.ofHours(2));
    assertThat(rig.counts("vtb|last-1h")).isEqualTo("0/0/0");
    assertThat(rig.counts("vtb|last-24h")).isEqualTo("1/0/1");
    assertThat(rig.counts("mts|last-1h")).isEqualTo("0/1/0");
    assertThat(rig.windows().get("vtb|last-1h").get("end").asText())
        .isEqualTo("2026-03-01T14:05:00Z");

    rig.advance(Duration.ofHours(25));
    assertThat(rig.counts("vtb|last-24h")).isEqualTo("0/0/0");
    rig.advance(Duration.ofHours(1));
    assertThat(rig.read("molva.brand-sentiment")).isEmpty();
  }

  @Test
  void shouldReplaceAnEditedPostAndRetractADeletedOne() {
    rig.send("{'id':1,'text':'ВТБ плохой','updated_at':'2026-03-01T10:00:00Z'}");
    rig.send("{'id':1,'source':'other','text':'ВТБ'}");
    rig.settle();
    rig.send("{'id':1,'text':'МТС хороший','updated_at':'2026-03-01T11:00:00Z'}");
    rig.settle();
    assertThat(rig.counts("vtb|last-1h")).isEqualTo("0/1/0");
    assertThat(rig.counts("mts|last-1h")).isEqualTo("0/0/1");

    rig.send("{'id':1,'deleted':true,'updated_at':'2026-03-01T11:00:00Z'}");
    rig.send("{'id':1,'text':'МТС плохой','updated_at':'2026-03-01T10:30:00Z'}");
    rig.settle();
    assertThat(rig.counts("mts|last-1h")).isEqualTo("0/0/0");
    assertThat(rig.counts("mts|5m|2026-03-01T12:00:00Z")).isEqualTo("0/0/0");
  }

  @Test
  void shouldBreakAWindowDownAndWeighItByReach() {
    rig.send("{'text':'ВТБ плохой','reach':900,'source':'vk'}");
    rig.send("{'text':'RT @anna: ВТБ плохой'}");
    rig.send("{'text':'ВТБ хороший','reach':99}");
    rig.send("{'text':'ВТБ','reach':0,'source':'%s'}".formatted("long".repeat(20)));
    rig.send("{'text':'МТС плохой','reach':900000000000000000}");
    rig.settle();
    JsonNode window = rig.windows().get("vtb|last-24h");
    assertThat(Rig.counts(window)).isEqualTo("2/1/1");
    assertThat(Rig.counts(window.get("originals"))).isEqualTo("1/1/1");
    assertThat(Rig.counts(window.get("reach"))).isEqualTo("901/0/99");
    assertThat(window.get("reach_weighted_sentiment").asDouble()).isEqualTo(-0.802);
    assertThat(sources("vtb|last-24h"))
        .isEqualTo(Map.of("vk", "1/0/0", "tweet", "1/0/1", "other", "0/1/0"));
    assertThat(Rig.counts(rig.windows().get("mts|last-1h").get("reach")))
        .isEqualTo("10000000000/0/0");
  }

  @Test
  void shouldListBoundedSourcesAndBringOthersBackWhenThereIsRoom() {
    for (int source = 199; source >= 100; source--) {
      rig.send("{'id':1,'source':'s%d','text':'ВТБ плохой'}".formatted(source));
    }
    rig.settle();
    assertThat(sources("vtb|last-1h"))
        .hasSize(ListedSources.MOST + 1)
        .containsKeys("s100", "s131")
        .containsEntry("other", "68/0/0");

    for (int source = 100; source < 198; source++) {
      rig.send("{'id':1,'source':'s%d','deleted':true}".formatted(source));
    }
    rig.settle();
    assertThat(sources("vtb|last-1h")).isEqualTo(Map.of("s198", "1/0/0", "s199", "1/0/0"));
    assertThat(rig.size(ListedSources.STORE)).isZero();
  }

  @Test
  void shouldLetARevisionWinOverItsOwnVersionButNotOverALaterEdit() {
    String post = "{'id':1,'text':'ВТБ плохой','updated_at':'2026-03-01T10:00:00Z'}";
    rig.send(post);
    rig.settle();
    Version live = rig.<byte[], Version>store(Ledger.WINNERS).get("tweet:1".getBytes(UTF_8));
    List<Version.Vote> votes = List.of(new Version.Vote("vtb", Label.POSITIVE, 1));
    Version replayed = new Version(live.rank(), live.period(), votes, live.traits(), "");
    rig.toLedger("tweet:1", replayed.withRevision(1));
    rig.send(post);
    rig.settle();
    assertThat(rig.counts("vtb|last-1h")).isEqualTo("0/0/1");

    rig.send("{'id':1,'text':'ВТБ','updated_at':'2026-03-01T11:00:00Z'}");
    rig.settle();
    rig.toLedger("tweet:1", replayed.withRevision(2));
    rig.settle();
    assertThat(rig.counts("vtb|last-1h")).isEqualTo("0/1/0");
  }

  @Test
  void shouldHoldManyBrandsLongerOnlyWhileTheInputIsBehind() {
    Runnable aboutEachBrand =
        () -> {
          for (int n = 0; n < 600; n++) {
            rig.send("{'text':'плохой','brand':'b" + n + "'}");
          }
          rig.settle();
        };
    aboutEachBrand.run();
    assertThat(rig.counts("b599|last-1h")).isEqualTo("1/0/0");

    rig.cadence.addWaiting(1_000_000);
    aboutEachBrand.run();
    assertThat(rig.counts("b599|last-1h")).isEqualTo("1/0/0");
    rig.advance(Duration.ofSeconds(1));
    assertThat(rig.counts("b599|last-1h")).isEqualTo("2/0/0");
  }

  @Test
  void shouldSlideEveryBrandAndForgetThoseThatFallIdle() {
    for (int brand = 0; brand < 150; brand++) {
      rig.send("{'text':'плохой','brand':'b%d'}".formatted(brand));
    }
    rig.settle();
    assertThat(rig.counts("b149|last-24h")).isEqualTo("1/0/0");
    rig.advance(Duration.ofHours(25));
    rig.settle();
    for (int brand = 0; brand < 150; brand++) {
      assertThat(rig.counts("b" + brand + "|last-24h")).isEqualTo("0/0/0");
    }
    assertThat(rig.size(Windows.ROLLING)).isZero();
  }

  private Map<String, String> sources(String key) {
    Map<String, String> sources = new HashMap<>();
    rig.windows()
        .get(key)
        .get("by_source")
        .forEachEntry((name, counts) -> sources.put(name, Rig.counts(counts)));
    return sources;
  }
}
