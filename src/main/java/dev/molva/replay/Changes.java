package dev.molva.replay;

import dev.molva.model.Label;
import dev.molva.model.Sentiment;
import dev.molva.replay.Result.Said;
import dev.molva.scoring.Confusion;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How the same versions of posts were scored live and in a replay. Grows only with the brands. */
final class Changes {
  private static final int MOVES_KEPT = 10;
  private static final Comparator<Move> BY_SIZE =
      Comparator.comparingDouble(Move::size).thenComparing(Move::key, Comparator.reverseOrder());

  /** A post's largest change of score: toward {@code brand}, or overall if that is null. */
  record Move(String key, @Nullable String brand, Said live, Said replay, String excerpt) {
    double size() {
      return Math.abs(replay.score() - live.score());
    }
  }

  /** One brand's mentions, as its windows count them. */
  static final class Tally {
    private Totals totals = Totals.ZERO;

    private void add(Said said) {
      long score = Math.round(said.score() * Sentiment.MILLION);
      totals = totals.plus(Totals.plain(Counts.of(said.label(), 1), score));
    }

    Counts mentions() {
      return totals.posts();
    }

    double meanScore() {
      return totals.meanScore();
    }
  }

  record Shift(String brand, Tally live, Tally replay) {
    double size() {
      return replay.mentions().netSentiment() - live.mentions().netSentiment();
    }
  }

  /** Rows are the live labels, and columns the replay's. */
  final Confusion postLabels = new Confusion();

  final Confusion brandLabels = new Confusion();

  /** Against the posts' true labels. */
  final Confusion liveAccuracy = new Confusion();

  final Confusion replayAccuracy = new Confusion();
  final Set<String> liveModels = new TreeSet<>();
  long identical;
  long lexiconChanged;
  long topicsChanged;
  long mentionsFound;
  long mentionsDropped;

  private final Map<String, Shift> shifts = new HashMap<>();
  private final Queue<Move> moves = new PriorityQueue<>(BY_SIZE);

  void add(String key, Result live, Outcome.Replayed replayed) {
    Result replay = replayed.result();
    liveModels.add(live.model());
    identical += live.digest() == replay.digest() ? 1 : 0;
    lexiconChanged += live.lexiconDigest() == replay.lexiconDigest() ? 0 : 1;
    topicsChanged += live.topicsDigest() == replay.topicsDigest() ? 0 : 1;
    Move largest = new Move(key, null, said(live, false), said(replay, false), replayed.excerpt());
    postLabels.add(largest.live().label(), largest.replay().label());
    for (Map.Entry<String, Said> brand : live.brands().entrySet()) {
      Said after = replay.brands().get(brand.getKey());
      if (after == null) {
        mentionsDropped++;
      } else {
        brandLabels.add(brand.getValue().label(), after.label());
        Move move = new Move(key, brand.getKey(), brand.getValue(), after, replayed.excerpt());
        largest = move.size() >= largest.size() ? move : largest;
      }
      if (brand.getValue().counted()) {
        shift(brand.getKey()).live().add(brand.getValue());
      }
    }
    replay
        .brands()
        .forEach(
            (brand, after) -> {
              mentionsFound += live.brands().containsKey(brand) ? 0 : 1;
              if (after.counted()) {
                shift(brand).replay().add(after);
              }
            });
    if (largest.size() > 0) {
      moves.add(largest);
      if (moves.size() > MOVES_KEPT) {
        moves.remove();
      }
    }
  }

  void judge(Selection.Winner input, Result live, Result replay) {
    Label truth = input.truth();
    if (truth != null) {
      liveAccuracy.add(truth, said(live, input.aboutBrand()).label());
      replayAccuracy.add(truth, said(replay, input.aboutBrand()).label());
    }
  }

  private static Said said(Result result, boolean aboutBrand) {
    return aboutBrand && !result.brands().isEmpty()
        ? result.brands().values().iterator().next()
        : Objects.requireNonNull(result.overall(), "A deletion is never compared");
  }

  private Shift shift(String brand) {
    return shifts.computeIfAbsent(brand, id -> new Shift(id, new Tally(), new Tally()));
  }

  /** The most mentioned first. */
  List<Shift> shifts() {
    return shifts.values().stream()
        .sorted(
            Comparator.comparingLong(
                    (Shift s) -> -s.live().mentions().plus(s.replay().mentions()).total())
                .thenComparing(Shift::brand))
        .toList();
  }

  /** The largest first. */
  List<Move> moves() {
    return moves.stream().sorted(BY_SIZE.reversed()).toList();
  }
}
