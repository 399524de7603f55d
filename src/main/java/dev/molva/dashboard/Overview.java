package dev.molva.dashboard;

import dev.molva.scoring.Breakdown;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the figures on the page, each for a period and for the one before it.
 *
 * @param extent from the first mention of any brand to the last; null with none
 * @param total of the brands that the scope shows, as are the steps, topics and sources
 * @param everyone of the brands that the scope ranks
 */
public record Overview(
    Span period,
    @Nullable Span extent,
    Figure total,
    Figure everyone,
    List<Figure> steps,
    List<Figure> brands,
    int brandsLeftOut,
    List<Figure> topics,
    List<Figure> sources) {

  private static final int MOST_ROWS = 100;

  /**
   * From one time up to another.
   *
   * @param zone set if the span is made of whole days of that zone
   */
  public record Span(long from, long to, List<Long> edges, @Nullable String zone) {}

  public static final class Figure {
    public final String name;
    public Counts now = Counts.ZERO;
    public Counts before = Counts.ZERO;

    Figure(String name) {
      this.name = name;
    }

    private void add(boolean earlier, Counts counts) {
      if (earlier) {
        before = before.plus(counts);
      } else {
        now = now.plus(counts);
      }
    }
  }

  static Overview of(WindowIndex windows, Period period, Scope scope, ZoneId zone) {
    Figure total = new Figure("");
    Figure everyone = new Figure("");
    List<Figure> steps = Stream.generate(() -> new Figure("")).limit(period.steps()).toList();
    Map<String, Figure> brands = new HashMap<>();
    Map<String, Figure> topics = new HashMap<>();
    Map<String, Figure> sources = new HashMap<>();
    windows.scan(
        period.grain(),
        period.earlierEdges().get(0),
        period.to(),
        window -> {
          if (!scope.ranks(window.brand())) {
            return;
          }
          boolean earlier = window.start() < period.from();
          Totals totals = window.totals();
          Counts counts = scope.counts(totals);
          everyone.add(earlier, counts);
          brands.computeIfAbsent(window.brand(), Figure::new).add(earlier, counts);
          if (scope.shows(window.brand())) {
            total.add(earlier, counts);
            List<Long> edges = earlier ? period.earlierEdges() : period.edges();
            steps.get(stepOf(window.start(), edges)).add(earlier, counts);
            addAll(topics, earlier, totals.byTopic());
            addAll(sources, earlier, totals.bySource());
          }
        });
    String days = period.grain() == Grain.DAY ? zone.getId() : null;
    return new Overview(
        new Span(period.from(), period.to(), period.edges(), days),
        windows.extent().orElse(null),
        total,
        everyone,
        steps,
        loudest(brands),
        Math.max(0, brands.size() - MOST_ROWS),
        loudest(topics),
        loudest(sources));
  }

  private static int stepOf(long time, List<Long> edges) {
    int found = Collections.binarySearch(edges, time);
    return found >= 0 ? found : -found - 2;
  }

  private static void addAll(Map<String, Figure> to, boolean earlier, Breakdown from) {
    for (Breakdown.Part part : from.parts()) {
      to.computeIfAbsent(part.name(), Figure::new).add(earlier, part.counts());
    }
  }

  private static List<Figure> loudest(Map<String, Figure> figures) {
    return figures.values().stream()
        .sorted(
            Comparator.comparingLong((Figure figure) -> -figure.now.total())
                .thenComparing(figure -> figure.name))
        .limit(MOST_ROWS)
        .toList();
  }
}
