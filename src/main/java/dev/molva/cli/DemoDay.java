package dev.molva.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** When the demo's posts are written: a daily cycle, a promotion in the past, and live outages. */
final class DemoDay {
  /** Two days, so that the last has one before it. */
  private static final Duration HISTORY = Duration.ofDays(2);

  private static final Duration PROMOTION_AGO = Duration.ofHours(7);
  private static final Duration CALM = Duration.ofSeconds(8);

  /** Longer than an alert's cool-down and than the hour that its baseline looks at. */
  private static final Duration BETWEEN_OUTAGES = Duration.ofMinutes(90);

  private static final int SAMPLES_A_DAY = 600;

  private final Random random = new Random(1);
  private final DemoWriter writer = new DemoWriter(random);
  private final DemoWriter.Script script = writer.script;
  private final ZoneId zone;

  DemoDay(ZoneId zone) {
    this.zone = zone;
  }

  /** The newest first, so that the page fills from now backwards. */
  List<ObjectNode> history(Instant now) {
    List<ObjectNode> posts = new ArrayList<>();
    DemoWriter.Brand promoted = script.brand(script.promotion());
    for (long ago = 1; ago <= HISTORY.toSeconds(); ago++) {
      Instant time = now.minusSeconds(ago);
      addEveryday(posts, time);
      if (random.nextDouble() < wave(PROMOTION_AGO.toSeconds() - ago, 0.07, 600, 1500)) {
        posts.add(writer.post(promoted, "promotion", "positive", time));
      }
    }
    return posts;
  }

  /** The posts of one second, which is that many after the history had been scored. */
  List<ObjectNode> live(long second, Instant now) {
    List<ObjectNode> posts = new ArrayList<>();
    addEveryday(posts, now);
    long turn = second / BETWEEN_OUTAGES.toSeconds() % script.outages().size();
    DemoWriter.Brand failing = script.brand(script.outages().get((int) turn));
    long into = second % BETWEEN_OUTAGES.toSeconds() - CALM.toSeconds();
    for (double due = wave(into, 3, 10, 150) + random.nextDouble(); due >= 1; due--) {
      posts.add(writer.post(failing, "outage", "negative", now));
    }
    return posts;
  }

  private void addEveryday(List<ObjectNode> posts, Instant time) {
    double shareOfDay = shareOfDay(time);
    for (DemoWriter.Brand brand : script.brands()) {
      if (random.nextDouble() < brand.posts() * shareOfDay) {
        posts.add(writer.everyday(brand, time));
      }
    }
    if (random.nextDouble() < SAMPLES_A_DAY * shareOfDay) {
      posts.add(writer.sample(time));
    }
  }

  /** How much of a day's posts falls in this second. The script's hours average about 100. */
  private double shareOfDay(Instant time) {
    double hour = time.atZone(zone).toLocalTime().toSecondOfDay() / 3600.0;
    int from = script.hours().get((int) hour);
    int to = script.hours().get(((int) hour + 1) % script.hours().size());
    return (from + (to - from) * (hour % 1)) / 100 / Duration.ofDays(1).toSeconds();
  }

  /** Posts a second: up to {@code peak} in {@code rise} seconds, then dying away. */
  private static double wave(long second, double peak, double rise, double decay) {
    return second < rise
        ? peak * Math.max(second, 0) / rise
        : peak * Math.exp((rise - second) / decay);
  }
}
