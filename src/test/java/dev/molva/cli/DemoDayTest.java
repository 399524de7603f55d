package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DemoDayTest {
  private static final Instant NOW = Instant.parse("2026-03-02T15:00:00Z");

  private final DemoDay day = new DemoDay(ZoneOffset.UTC);

  private static long count(List<ObjectNode> posts, String field, String part) {
    return posts.stream().filter(post -> post.get(field).asText().contains(part)).count();
  }

  private List<ObjectNode> live(long from, long to) {
    return LongStream.range(from, to)
        .mapToObj(second -> day.live(second, NOW.plusSeconds(second)))
        .flatMap(List::stream)
        .toList();
  }

  @Test
  void shouldBeBusierByDayAndFillEveryLine() {
    List<ObjectNode> history = day.history(NOW);
    assertThat(count(history, "created_at", "T12:"))
        .isGreaterThan(4 * count(history, "created_at", "T03:"));
    assertThat(count(history, "text", "RT @")).isPositive();
    assertThat(count(history, "source", "review")).isPositive();
    assertThat(count(history, "text", "{")).isZero();
  }

  @Test
  void shouldHaveAnOutageInTheFirstMinuteThatDiesAwayAndMovesOn() {
    assertThat(count(live(0, 30), "text", "ВТБ")).isGreaterThan(40);
    assertThat(count(live(1800, 1830), "text", "ВТБ")).isLessThan(5);
    assertThat(count(live(5400, 5430), "text", "МегаФон")).isGreaterThan(40);
    assertThat(live(0, 4 * 5400)).allMatch(post -> !post.get("text").asText().contains("{"));
  }
}
