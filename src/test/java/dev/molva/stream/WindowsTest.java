package dev.molva.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.serde.Values;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
        .isEqualTo(
            """
            {'brand':'vtb','window':'1h','start':'2014-05-01T20:00:00Z','end':'2014-05-01T21:00:00Z',\
            'negative':1,'neutral':0,'positive':2,'net_sentiment':0.3333333333333333,'mean_score':0.16666666666666666}""");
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

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void shouldEndTheSameInAnyOrderAndWithAnyRepeats(int seed) {
    Random random = new Random(seed);
    List<String> versions = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      Instant created = Rig.START.minusSeconds(random.nextInt(200_000));
      String text =
          List.of("ВТБ плохой", "МТС хороший, ВТБ", "Сбер и МТС", "ничего").get(random.nextInt(4));
      versions.add(
          "{'id':%d,'updated_at':%d,'created_at':'%s','deleted':%b,'text':'%s'}"
              .formatted(
                  random.nextInt(50),
                  1_700_000_000 + random.nextInt(2),
                  created,
                  random.nextInt(8) == 0,
                  text));
    }
    Map<String, String> expected = finalWindows(rig, versions);
    assertThat(expected).hasSizeGreaterThan(50);

    versions.addAll(List.copyOf(versions.subList(0, 60)));
    Collections.shuffle(versions, random);
    try (Rig other = new Rig(Values.Format.JSON, "Europe/Moscow")) {
      assertThat(finalWindows(other, versions)).isEqualTo(expected);
    }
  }

  private static Map<String, String> finalWindows(Rig rig, List<String> versions) {
    for (int i = 0; i < versions.size(); i++) {
      rig.send(versions.get(i));
      if (i % 40 == 0) {
        rig.settle();
      }
    }
    rig.settle();
    Map<String, String> windows = new HashMap<>();
    rig.windows().forEach((key, window) -> windows.put(key, window.toString()));
    windows.keySet().removeIf(key -> rig.counts(key).equals("0/0/0"));
    return windows;
  }
}
