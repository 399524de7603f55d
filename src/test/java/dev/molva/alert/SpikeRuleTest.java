package dev.molva.alert;

import static dev.molva.alert.Traffic.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.LongToDoubleFunction;
import org.junit.jupiter.api.Test;

class SpikeRuleTest {
  private static final SpikeRule RULE = new SpikeRule(10, 2.5, Duration.ofHours(1));
  private static final long HOUR = 3600;
  private static final int SPIKE_SECONDS = 600;

  /** Each hour's traffic, from midnight: the busiest has twenty times the quietest. */
  private static final double[] CYCLE = {
    .5, .3, .15, .1, .1, .15, .35, .8, 1.3, 1.7, 1.9, 2, 1.9, 1.7, 1.5, 1.4, 1.4, 1.4, 1.3, 1.2, 1,
    .9, .8, .65
  };

  /** {@code -Dsimulations=N} runs more months than one, for the figures in docs/alerts.md. */
  @Test
  void shouldStayQuietForAMonthAndCatchAFivefoldSpikeInTenMinutes() {
    int months = Integer.getInteger("simulations", 1);
    long falseAlerts = 0;
    Map<Double, List<Long>> delays = new LinkedHashMap<>();
    List.of(2.0, 1.0, 0.5, 0.2, 0.0).forEach(floor -> delays.put(floor, new ArrayList<>()));
    for (int month = 0; month < months; month++) {
      List<Spike> alerts = new ArrayList<>();
      for (int brand = 0; brand < 20; brand++) {
        // From 30 negative posts a day to 14,000, and from a sixth to two thirds of all posts.
        LongToDoubleFunction negative = daily(0.02 * Math.pow(500, brand / 19.0));
        LongToDoubleFunction others = times(0.5 + 1.5 * (brand % 4), negative);
        Traffic traffic = new Traffic(RULE, 1000L * month + brand);
        for (long second = 0; second < 30 * DAY; ) {
          // Spikes so start at all hours, and anywhere in a step.
          long seconds = Math.min(30 * DAY - second, DAY + 7 * HOUR + 35);
          alerts.addAll(traffic.play(seconds, negative, others));
          second += seconds;
          double rate = negative.applyAsDouble(second);
          List<Spike> caught = traffic.fork().play(SPIKE_SECONDS, times(5, negative), others);
          double floor = delays.keySet().stream().filter(f -> rate >= f).findFirst().orElseThrow();
          delays
              .get(floor)
              .add(caught.isEmpty() ? -1 : caught.get(0).end().getEpochSecond() - second);
        }
      }
      assertThat(alerts).hasSizeLessThanOrEqualTo(1);
      falseAlerts += alerts.size();
    }
    System.out.printf("%d false alerts in %d months of 20 brands%n", falseAlerts, months);
    delays.forEach(
        (floor, all) -> {
          LongSummaryStatistics caught =
              all.stream().mapToLong(d -> d).filter(d -> d >= 0).summaryStatistics();
          System.out.printf(
              "From %.1f negative posts a minute: caught %d of %d, in %.0f s on average%n",
              floor, caught.getCount(), all.size(), caught.getAverage());
        });
    assertThat(delays.get(2.0)).hasSizeGreaterThan(50).doesNotContain(-1L);
  }

  @Test
  void shouldCatchASharpSpikeInSecondsOnOneDayOfHistory() {
    Traffic traffic = new Traffic(RULE, 1);
    traffic.play(DAY + 200, second -> 0.5, second -> 1.5);
    assertThat(traffic.play(20, second -> 90, second -> 10)).hasSize(1);
  }

  @Test
  void shouldExpectWhatHappensAtThisHourEveryDay() {
    LongToDoubleFunction officeHours = second -> second % DAY / HOUR / 8 == 1 ? 20 : 1;
    Traffic traffic = new Traffic(RULE, 2);
    assertThat(traffic.play(DAY, officeHours, second -> 5)).as("the first morning").hasSize(1);
    assertThat(traffic.play(7 * DAY + 3 * HOUR, officeHours, second -> 5)).isEmpty();
    assertThat(traffic.play(SPIKE_SECONDS, second -> 20, second -> 5)).as("at night").hasSize(1);
  }

  @Test
  void shouldNotLetAnEarlierOutageHideAnother() {
    Traffic traffic = new Traffic(RULE, 3);
    traffic.play(3 * DAY, second -> 3, second -> 6);
    assertThat(traffic.play(HOUR / 2, second -> 100, second -> 6)).hasSize(1);
    traffic.play(DAY - HOUR / 2, second -> 3, second -> 6);
    assertThat(traffic.play(SPIKE_SECONDS, second -> 15, second -> 6)).hasSize(1);
  }

  @Test
  void shouldTellAnUndatedBacklogFromAnOutageThatBringsOtherPostsToo() {
    Traffic traffic = new Traffic(RULE, 4);
    traffic.play(DAY, second -> 2, second -> 4);
    traffic.play(2 * HOUR, second -> 0, second -> 0);
    assertThat(traffic.fork().play(60, second -> 240, second -> 480)).isEmpty();
    assertThat(traffic.fork().play(SPIKE_SECONDS, second -> 40, second -> 16)).hasSize(1);
  }

  @Test
  void shouldNeedAHistoryAMinimumAndAFactor() {
    assertThat(new Traffic(RULE, 5).play(HOUR / 2, second -> 5 + second / 10.0, second -> 0))
        .isEmpty();
    for (SpikeRule rule :
        List.of(
            RULE,
            new SpikeRule(1000, 2.5, RULE.coolDown()),
            new SpikeRule(10, 8, RULE.coolDown()))) {
      Traffic traffic = new Traffic(rule, 5);
      traffic.play(DAY, second -> 10, second -> 0);
      assertThat(traffic.play(SPIKE_SECONDS, second -> 50, second -> 0))
          .hasSize(rule.equals(RULE) ? 1 : 0);
    }
  }

  private static LongToDoubleFunction daily(double mean) {
    return second -> {
      int hour = (int) (second % DAY / HOUR);
      double into = (double) (second % HOUR) / HOUR;
      return mean * (CYCLE[hour] * (1 - into) + CYCLE[(hour + 1) % 24] * into);
    };
  }

  private static LongToDoubleFunction times(double factor, LongToDoubleFunction rate) {
    return second -> factor * rate.applyAsDouble(second);
  }
}
