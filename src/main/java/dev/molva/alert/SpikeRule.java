package dev.molva.alert;

import dev.molva.scoring.Counts;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;

/**
 * Says whether a brand's negative posts are spiking now. {@code docs/alerts.md} gives the reasons.
 *
 * @param minimum the fewest negative posts that make a spike
 * @param factor how many times the baseline they must be
 * @param coolDown the least time between two alerts of one brand
 */
public record SpikeRule(int minimum, double factor, Duration coolDown) {
  /** A span is the current step, and up to so many steps before it. */
  public static final int EARLIER_STEPS = 2;

  /** No older post bears on the rule. */
  public static final Duration REACH = Baseline.REACH;

  /** Times rounded to the minute, or a fast clock, fill a step sooner than it passes. */
  private static final long FEWEST_SECONDS = 60;

  // Logs of likelihood ratios. A brand is judged all day long, so a spike needs the strongest.
  private static final double SPIKE_EVIDENCE = 13;
  private static final double SURGE_EVIDENCE = 4;
  private static final double SHARE_EVIDENCE = 6;

  /** The least rise, of the other posts or of the odds of a negative one, that is heeded. */
  private static final double RISE = 1.5;

  /** Raises the factor while there is no earlier day to tell a morning from a spike. */
  private static final double FIRST_DAY = 1.5;

  /** The shortest span up to {@code now} that is a spike, if any is. */
  public Optional<Spike> find(History history, Instant now, ZoneId zone) {
    long intoStep = Math.floorMod(now.getEpochSecond(), History.STEP.toSeconds());
    Instant step = Instant.ofEpochSecond(now.getEpochSecond() - intoStep);
    Instant earliest = step.minus(History.STEP.multipliedBy(EARLIER_STEPS));
    Instant end = step.plus(History.STEP);
    if (history.between(earliest, end).negative() < minimum) {
      return Optional.empty();
    }
    Baseline usual = Baseline.of(history, earliest, step.atZone(zone)).orElse(null);
    if (usual == null) {
      return Optional.empty();
    }
    double needed = usual.daily() ? factor : FIRST_DAY * factor;
    for (Instant start = step; !start.isBefore(earliest); start = start.minus(History.STEP)) {
      Counts posts = history.between(start, end);
      long seconds = Math.max(FEWEST_SECONDS, now.getEpochSecond() - start.getEpochSecond());
      double share = seconds / usual.seconds();
      double expected = usual.negative() * seconds;
      if (posts.negative() >= minimum
          && isAbove(posts.negative(), expected, share, needed, SPIKE_EVIDENCE)
          && (!isAbove(others(posts), usual.others() * seconds, share, RISE, SURGE_EVIDENCE)
              || isMoreNegative(
                  posts, history.between(earliest.minus(Duration.ofDays(1)), earliest)))) {
        return Optional.of(new Spike(start, now, posts.negative(), expected));
      }
    }
    return Optional.empty();
  }

  /**
   * Compares two Poisson counts, so that a baseline made of few posts is trusted less.
   *
   * @param share the span's length over the baseline's
   */
  private static boolean isAbove(
      long seen, double expected, double share, double factor, double evidence) {
    return seen >= factor * expected
        && evidence((double) seen, expected / share, share) >= evidence;
  }

  /** When posts of every kind surge, a feed is catching up, unless the negative ones lead. */
  private static boolean isMoreNegative(Counts span, Counts day) {
    if (day.total() == 0) {
      return false;
    }
    double share = (double) span.total() / day.total();
    double evidence =
        evidence((double) span.negative(), (double) day.negative(), share)
            + evidence((double) others(span), (double) others(day), share);
    return (double) span.negative() * others(day) >= RISE * day.negative() * others(span)
        && evidence >= SHARE_EVIDENCE;
  }

  /** The G-test's log likelihood ratio against two counts being in the ratio {@code share}. */
  private static double evidence(double seen, double before, double share) {
    double even = (seen + before) / (1 + share);
    return term(seen, even * share) + term(before, even);
  }

  private static double term(double seen, double expected) {
    return seen == 0 ? 0 : seen * Math.log(seen / expected);
  }

  private static long others(Counts posts) {
    return posts.neutral() + posts.positive();
  }
}
