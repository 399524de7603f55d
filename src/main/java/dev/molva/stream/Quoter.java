package dev.molva.stream;

import dev.molva.alert.SpikeRule;
import dev.molva.model.Label;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Picks the negative posts of the last minutes that go on to {@link Spikes} with their text. */
final class Quoter {
  // An alert shows a few posts, so a flood is only sampled.
  private static final long ROUND_MS = 200;
  private static final int MOST_IN_ROUND = 20;
  private static final int MOST_OF_BRAND = 3;

  private final Consumer<Quote> receiver;
  private final Map<String, Integer> quotedByBrand = new HashMap<>();
  private int quoted;
  private long round;

  Quoter(Consumer<Quote> receiver) {
    this.receiver = receiver;
  }

  /** Called with a post's new winner. */
  void offer(byte[] key, Version version, long nowMs) {
    if (version.excerpt().isEmpty() || !isRecent(version, nowMs)) {
      return;
    }
    if (round != nowMs / ROUND_MS) {
      round = nowMs / ROUND_MS;
      quoted = 0;
      quotedByBrand.clear();
    }
    for (Version.Vote vote : version.votes()) {
      if (vote.label() == Label.NEGATIVE
          && quoted < MOST_IN_ROUND
          && quotedByBrand.merge(vote.brand(), 1, Integer::sum) <= MOST_OF_BRAND) {
        quoted++;
        send(key, version, vote, version.excerpt());
      }
    }
  }

  /** Called with the winner that was replaced. */
  void withdraw(byte[] key, Version version, long nowMs) {
    for (Version.Vote vote : version.votes()) {
      if (vote.label() == Label.NEGATIVE && isRecent(version, nowMs)) {
        send(key, version, vote, "");
      }
    }
  }

  /** A period ahead too, for a feed whose clock is a little fast. */
  private static boolean isRecent(Version version, long nowMs) {
    int age = Bucket.periodOf(nowMs) - version.period();
    return age >= -1 && age <= SpikeRule.EARLIER_STEPS;
  }

  private void send(byte[] key, Version version, Version.Vote vote, String text) {
    receiver.accept(
        new Quote(
            new Bucket(vote.brand(), version.period()),
            new String(key, StandardCharsets.UTF_8),
            version.traits().retweet() ? -1 : version.traits().reach(),
            text));
  }
}
