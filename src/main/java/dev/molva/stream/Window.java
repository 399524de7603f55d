package dev.molva.stream;

import java.time.LocalDate;
import java.time.ZoneId;

/**
 * A run of one brand's buckets, from the period {@code from} up to but not including {@code to}.
 */
record Window(String brand, String name, boolean rolling, int from, int to) {
  private static final int HOUR = 12;
  private static final int DAY = 24 * HOUR;

  static Window of(Bucket bucket) {
    return new Window(bucket.brand(), "5m", false, bucket.period(), bucket.period() + 1);
  }

  /** An hour of UTC. */
  static Window hourOf(Bucket bucket) {
    int hour = bucket.period() / HOUR * HOUR;
    return new Window(bucket.brand(), "1h", false, hour, hour + HOUR);
  }

  static Window dayOf(Bucket bucket, ZoneId zone) {
    LocalDate date = LocalDate.ofInstant(Bucket.startOf(bucket.period()), zone);
    return new Window(
        bucket.brand(), "day", false, midnight(date, zone), midnight(date.plusDays(1), zone));
  }

  /** The hour that ends with the period {@code now}. */
  static Window lastHour(String brand, int now) {
    return new Window(brand, "last-1h", true, now + 1 - HOUR, now + 1);
  }

  /** The 24 hours that end with the period {@code now}. */
  static Window lastDay(String brand, int now) {
    return new Window(brand, "last-24h", true, now + 1 - DAY, now + 1);
  }

  boolean holds(Bucket bucket) {
    return bucket.period() >= from && bucket.period() < to;
  }

  String key() {
    return brand + "|" + name + (rolling ? "" : "|" + Bucket.startOf(from));
  }

  private static int midnight(LocalDate date, ZoneId zone) {
    return Bucket.periodOf(date.atStartOfDay(zone).toInstant());
  }
}
