package dev.molva.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.dashboard.Scope.Counting;
import dev.molva.scoring.Breakdown;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import dev.molva.serde.AvroJson;
import dev.molva.serde.WindowEvents;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverviewTest {
  /** Half an hour off UTC's hours, and its clocks go back on 5 April 2026. */
  private static final ZoneId ZONE = ZoneId.of("Australia/Adelaide");

  private static final long NOW = Instant.parse("2026-04-08T10:07:00Z").toEpochMilli();
  private static final long STEP = 300_000;

  private record Place(String brand, long start) {}

  @TempDir Path folder;
  @AutoClose private WindowIndex index;
  private Feeder feeder;

  @BeforeEach
  void open() {
    index = new WindowIndex(folder, ZONE);
    feeder = new Feeder(index);
  }

  private void emit(String brand, String window, long start, Totals totals) {
    Instant time = Instant.ofEpochMilli(start);
    JsonNode event = AvroJson.of(WindowEvents.window(brand, window, time, time, totals));
    feeder.add(brand + "|" + window + "|" + time, event);
  }

  private Overview lastDay(Scope scope) {
    return Overview.of(index, Period.last(Duration.ofDays(1).toMillis(), NOW, ZONE), scope, ZONE);
  }

  @Test
  void shouldEqualARecountOfTheLastRecordsInEveryPeriod() {
    Random random = new Random(1);
    Map<Place, Counts> latest = new HashMap<>();
    for (int i = 0; i < 6000; i++) {
      long start = (NOW / STEP - random.nextInt(1 << random.nextInt(3, 17))) * STEP;
      Place place = new Place(random.nextBoolean() ? "vtb" : "odd|5m|name", start);
      Counts counts = new Counts(random.nextInt(3), random.nextInt(2), random.nextInt(2));
      Breakdown app = counts.isZero() ? Breakdown.EMPTY : Breakdown.of(List.of("app"), counts);
      Totals totals = new Totals(counts, 0, counts, counts, Breakdown.EMPTY, app);
      latest.put(place, counts);
      emit(place.brand(), "5m", start, totals);
      emit(place.brand(), "1h", start, totals.plus(totals));
      if (i % 500 == 0) {
        feeder.commit();
      }
    }
    feeder.commit();

    for (long hours : List.of(1L, 6L, 24L, 72L, 168L, 720L, 5000L)) {
      long length = Duration.ofHours(hours).toMillis();
      for (Period period :
          List.of(Period.last(length, NOW, ZONE), Period.between(NOW - length, NOW, ZONE))) {
        Overview all = Overview.of(index, period, new Scope(null, null, Counting.ALL), ZONE);
        assertThat(period.steps()).isBetween(12, 105);
        assertThat(period.earlierEdges()).hasSameSizeAs(period.edges()).endsWith(period.from());
        for (int step = 0; step < period.steps(); step++) {
          Overview.Figure figure = all.steps().get(step);
          assertThat(figure.now).isEqualTo(recount(latest, period.edges(), step, step + 1));
          assertThat(figure.before)
              .isEqualTo(recount(latest, period.earlierEdges(), step, step + 1));
        }
        assertThat(all.total().now)
            .isEqualTo(recount(latest, period.edges(), 0, period.steps()))
            .isEqualTo(all.topics().get(0).now)
            .isEqualTo(all.brands().get(0).now.plus(all.brands().get(1).now));
      }
    }
  }

  private static Counts recount(Map<Place, Counts> windows, List<Long> edges, int from, int to) {
    return windows.entrySet().stream()
        .filter(w -> w.getKey().start() >= edges.get(from) && w.getKey().start() < edges.get(to))
        .map(Map.Entry::getValue)
        .reduce(Counts.ZERO, Counts::plus);
  }

  @Test
  void shouldCutPeriodsAtWholeStepsAndLocalMidnights() {
    Period hour = Period.last(Duration.ofHours(1).toMillis(), NOW, ZONE);
    assertThat(Instant.ofEpochMilli(hour.from())).isEqualTo("2026-04-08T09:10:00Z");
    assertThat(Instant.ofEpochMilli(hour.to())).isEqualTo("2026-04-08T10:10:00Z");
    Period month = Period.last(Duration.ofDays(30).toMillis(), NOW, ZONE);
    assertThat(month.steps()).isEqualTo(30);
    assertThat(Instant.ofEpochMilli(month.from())).isEqualTo("2026-03-09T13:30:00Z");
    assertThat(Instant.ofEpochMilli(month.to())).isEqualTo("2026-04-08T14:30:00Z");
  }

  @Test
  void shouldCountAsAskedAndTakeAWindowOfTheFirstRelease() {
    long start = NOW / STEP * STEP;
    Counts posts = new Counts(5, 0, 0);
    Breakdown vk = Breakdown.of(List.of("vk"), posts);
    emit(
        "vtb",
        "5m",
        start,
        new Totals(posts, 0, new Counts(2, 0, 0), new Counts(90, 0, 0), vk, vk));
    emit("mts", "5m", start, Totals.plain(new Counts(0, 7, 0), 0));
    String old =
        """
        {"brand": "rshb", "window": "5m", "start": "2026-04-08T09:00:00Z", "negative": 0,
         "neutral": 0, "positive": 3}
        """;
    feeder.add("rshb|5m|2026-04-08T09:00:00Z", Feeder.json(old)).commit();

    Set<String> banks = Set.of("vtb", "rshb");
    assertThat(lastDay(new Scope(banks, null, Counting.ORIGINALS)).total().now)
        .isEqualTo(new Counts(2, 0, 3));
    Overview vtb = lastDay(new Scope(banks, "vtb", Counting.REACH));
    assertThat(vtb.total().now).isEqualTo(new Counts(90, 0, 0));
    assertThat(vtb.everyone().now).isEqualTo(new Counts(90, 0, 3));
    assertThat(vtb.brands()).map(brand -> brand.name).containsExactly("vtb", "rshb");
    assertThat(vtb.sources()).map(source -> source.name).containsExactly("vk");
    assertThat(vtb.extent().to()).isEqualTo(start + STEP);
  }

  @Test
  void shouldBeRebuiltForAnotherZone() {
    emit("vtb", "5m", 0, Totals.plain(new Counts(1, 0, 0), 0));
    feeder.commit();
    index.close();
    index = new WindowIndex(folder, ZoneId.of("Europe/Moscow"));
    assertThat(index.resume(Feeder.TOPIC_ID)).isEmpty();
    assertThat(index.extent()).isEmpty();
  }
}
