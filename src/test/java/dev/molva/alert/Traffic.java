package dev.molva.alert;

import dev.molva.scoring.Counts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongToDoubleFunction;

/** A simulated brand: posts arrive at random, and the rule is asked after every negative one. */
final class Traffic implements History {
  static final long DAY = 86_400;
  private static final long STEP_SECONDS = STEP.toSeconds();

  private final SpikeRule rule;
  private final SplittableRandom random;

  /** For each step, the sum of all steps up to its end. */
  private final List<Counts> upTo;

  private long second;

  Traffic(SpikeRule rule, long seed) {
    this(rule, seed, List.of(Counts.ZERO), 0);
  }

  private Traffic(SpikeRule rule, long seed, List<Counts> upTo, long second) {
    this.rule = rule;
    this.random = new SplittableRandom(seed);
    this.upTo = new ArrayList<>(upTo);
    this.second = second;
  }

  /** The same past, with a future of its own. */
  Traffic fork() {
    return new Traffic(rule, random.nextLong(), upTo, second);
  }

  /**
   * Plays so many seconds, at rates that are given in posts a minute for each second since 1970.
   * Returns the alerts, with their cool-down applied.
   */
  List<Spike> play(long seconds, LongToDoubleFunction negative, LongToDoubleFunction others) {
    List<Spike> alerts = new ArrayList<>();
    long quietUntil = 0;
    for (long end = second + seconds; second < end; second += 5) {
      int step = (int) (second / STEP_SECONDS);
      if (step == upTo.size()) {
        upTo.add(upTo.get(step - 1));
      }
      Counts posts = new Counts(poisson(negative), poisson(others), 0);
      upTo.set(step, upTo.get(step).plus(posts));
      if (posts.negative() > 0 && second >= quietUntil) {
        Optional<Spike> spike = rule.find(this, Instant.ofEpochSecond(second + 4), ZoneOffset.UTC);
        if (spike.isPresent()) {
          alerts.add(spike.get());
          quietUntil = second + rule.coolDown().toSeconds();
        }
      }
    }
    return alerts;
  }

  /** The posts of five seconds. */
  private int poisson(LongToDoubleFunction perMinute) {
    double left = perMinute.applyAsDouble(second) / 12;
    int posts = 0;
    while ((left -= random.nextExponential()) > 0) {
      posts++;
    }
    return posts;
  }

  @Override
  public Counts between(Instant from, Instant to) {
    return before(step(to)).plus(before(step(from)).negated());
  }

  @Override
  public Optional<Instant> firstFrom(Instant from) {
    for (int step = Math.max(0, step(from)); step < upTo.size(); step++) {
      if (upTo.get(step).total() > before(step).total()) {
        return Optional.of(Instant.ofEpochSecond(step * STEP_SECONDS));
      }
    }
    return Optional.empty();
  }

  private Counts before(int step) {
    return step <= 0 ? Counts.ZERO : upTo.get(Math.min(step, upTo.size()) - 1);
  }

  private static int step(Instant time) {
    return (int) Math.floorDiv(time.getEpochSecond(), STEP_SECONDS);
  }
}
