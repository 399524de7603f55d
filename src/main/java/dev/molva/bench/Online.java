package dev.molva.bench;

import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerConfig;

/**
 * Times a running service from a producer to a {@code read_committed} consumer. Some posts are
 * probes, each about a brand of its own, which shows when its windows come out.
 */
public final class Online implements AutoCloseable {
  private static final String PROBE = "probe-";
  private static final int CLOSING_PROBES = 32;
  private static final int PACED_PROBES = 200;

  private final Sample sample;
  private final Topics topics;
  private final CompletableFuture<Void> ended;
  private final TopicWriter writer;
  private final TopicReader reader;

  /** How long each post took to be scored, each probe to be counted, and all of them together. */
  private record Trip(long[] scored, long[] counted, long nanos) {}

  /** {@code ended} is the service's. */
  public Online(
      Sample sample, Topics topics, Map<String, String> kafka, CompletableFuture<Void> ended) {
    this.sample = sample;
    this.topics = topics;
    this.ended = ended;
    Map<String, String> prompt = new HashMap<>(kafka);
    prompt.put(ProducerConfig.LINGER_MS_CONFIG, "5");
    writer = new TopicWriter(prompt);
    reader =
        new TopicReader(
            kafka, List.of(topics.scored(), topics.rejected(), topics.brandSentiment()), true);
  }

  /** Throughput on a backlog, until its last windows are out; then latency at half that rate. */
  public Measurement measure(
      int posts, Duration warmUp, Duration paced, DoubleSupplier tokensSoFar) {
    int next = sample.nextPass(posts);
    long warm = System.nanoTime() + warmUp.toNanos();
    for (int count = 16; System.nanoTime() < warm; count *= 4) {
      flood(next, count);
      next += count;
    }
    double tokens = tokensSoFar.getAsDouble();
    long nanos = flood(0, posts).nanos();
    Measurement flooded = Measurement.of("kafka", posts, tokensSoFar.getAsDouble() - tokens, nanos);
    long gapNanos = 2 * nanos / posts;
    int count = (int) Math.max(1, paced.toNanos() / gapNanos);
    Trip trip = trip(next, count, gapNanos, n -> n % Math.max(1, count / PACED_PROBES) == 0);
    return flooded
        .with("scored, at half load", trip.scored())
        .with("windows, at half load", trip.counted());
  }

  private Trip flood(int first, int count) {
    return trip(first, count, 0, n -> n >= count - CLOSING_PROBES);
  }

  /** A post's time runs from when it was due, so that a stalled producer hides no delay. */
  private Trip trip(int first, int count, long gapNanos, IntPredicate isProbe) {
    long start = System.nanoTime();
    CompletableFuture<Void> sent =
        CompletableFuture.runAsync(
            () -> {
              for (int n = 0; n < count; n++) {
                while (System.nanoTime() < start + n * gapNanos) {
                  LockSupport.parkNanos(1_000_000);
                }
                byte[] post = sample.json(first + n, isProbe.test(n) ? PROBE + (first + n) : null);
                writer.send(
                    topics.inputs().get(0), System.currentTimeMillis(), ":" + (first + n), post);
              }
              writer.flush();
            });
    long[] scored = new long[count];
    long[] counted = new long[count];
    for (long left = count + IntStream.range(0, count).filter(isProbe).count(); left > 0; ) {
      sent.getNow(null);
      if (ended.isDone()) {
        ended.join();
        throw new IllegalStateException("The service was stopped");
      }
      for (ConsumerRecord<byte[], byte[]> record : reader.poll()) {
        int n = number(record) - first;
        if (n >= 0 && n < count) {
          long nanos = System.nanoTime() - start - n * gapNanos;
          left -= note(record.topic().equals(topics.brandSentiment()) ? counted : scored, n, nanos);
          if (record.topic().equals(topics.rejected()) && isProbe.test(n)) {
            left -= note(counted, n, nanos);
          }
        }
      }
    }
    return new Trip(
        scored, Arrays.stream(counted).filter(t -> t > 0).toArray(), System.nanoTime() - start);
  }

  /** Keeps the first time only, and returns how many were kept. */
  private static int note(long[] times, int n, long nanos) {
    if (times[n] > 0) {
      return 0;
    }
    times[n] = nanos;
    return 1;
  }

  /** The post that a record is about, or -1 for the window of a brand that is no probe. */
  private int number(ConsumerRecord<byte[], byte[]> record) {
    String key = new String(record.key(), StandardCharsets.UTF_8);
    if (!record.topic().equals(topics.brandSentiment())) {
      return Integer.parseInt(key, key.lastIndexOf(':') + 1, key.length(), 10);
    }
    return key.startsWith(PROBE) ? Integer.parseInt(key, PROBE.length(), key.indexOf('|'), 10) : -1;
  }

  @Override
  public void close() {
    reader.close();
    writer.close();
  }
}
