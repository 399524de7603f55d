package dev.molva.stream;

import dev.molva.alert.Alert;
import dev.molva.alert.SpikeRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.serialization.Serde;

/**
 * What alerts remember of one brand.
 *
 * @param alertedAtMs 0 if never
 * @param quotes the heaviest of each recent period; the heaviest first, and then the newest
 */
record Watch(long alertedAtMs, List<Quote> quotes) {
  static final Watch NONE = new Watch(0, List.of());
  static final Serde<Watch> SERDE =
      Stored.compact(
          (watch, out) -> {
            out.writeLong(watch.alertedAtMs());
            Stored.writeList(watch.quotes(), Quote::write, out);
          },
          in -> new Watch(in.readLong(), Stored.readList(Quote::read, in)));

  private static final int EXAMPLES = 3;

  /** Takes a quote in, or withdraws it. */
  Watch with(Quote quote) {
    List<Quote> all = new ArrayList<>(quotes);
    all.removeIf(held -> held.key().equals(quote.key()));
    if (!quote.text().isEmpty()) {
      all.add(0, quote);
      all.sort(Comparator.comparingLong(Quote::weight).reversed());
    }
    Set<String> texts = new HashSet<>();
    all.removeIf(
        held ->
            held.bucket().equals(quote.bucket())
                && (texts.size() == EXAMPLES || !texts.add(held.text())));
    return new Watch(alertedAtMs, all);
  }

  /** Without the quotes that no span up to {@code nowMs} can hold. */
  Watch at(long nowMs) {
    int oldest = Bucket.periodOf(nowMs) - SpikeRule.EARLIER_STEPS;
    return new Watch(
        alertedAtMs, quotes.stream().filter(quote -> quote.bucket().period() >= oldest).toList());
  }

  boolean isCoolingDown(SpikeRule rule, long nowMs) {
    return alertedAtMs != 0 && nowMs - alertedAtMs < rule.coolDown().toMillis();
  }

  /** Posts from the period {@code from} on, no two with the same text. */
  List<Alert.Example> examples(int from) {
    Set<String> texts = new HashSet<>();
    return quotes.stream()
        .filter(quote -> quote.bucket().period() >= from && texts.add(quote.text()))
        .limit(EXAMPLES)
        .map(quote -> new Alert.Example(quote.key(), quote.text()))
        .toList();
  }
}
