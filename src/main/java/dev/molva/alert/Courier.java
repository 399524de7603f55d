package dev.molva.alert;

import dev.molva.BadRecordException;
import dev.molva.alert.Webhook.Outcome;
import dev.molva.serde.Values;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries committed alerts from their topic to a webhook, in order and at least once. It is a
 * consumer on a thread of its own, so the stream never waits for it, and the couriers of several
 * instances are one group, so only one of them sends.
 */
public final class Courier implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Courier.class);
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration NEWS = Duration.ofHours(1);
  private static final long FIRST_WAIT_MS = 500;
  private static final long LONGEST_WAIT_MS = 30_000;

  private final Webhook webhook;
  private final String topic;
  private final Values values;
  private final Map<String, Object> properties;
  private final Map<Outcome, Counter> counters = new EnumMap<>(Outcome.class);
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Thread thread = new Thread(this::run, "molva-webhook");

  public Courier(
      Webhook webhook,
      String topic,
      String group,
      Map<String, String> kafka,
      Values values,
      MeterRegistry meters) {
    this.webhook = webhook;
    this.topic = topic;
    this.values = values;
    properties = new HashMap<>(kafka);
    properties.put(ConsumerConfig.GROUP_ID_CONFIG, group);
    properties.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
    properties.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
    properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
    properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    properties.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, 1);
    for (Outcome outcome : Outcome.values()) {
      String name = outcome.name().toLowerCase(Locale.ROOT);
      counters.put(outcome, meters.counter("molva.alerts.webhook", "outcome", name));
    }
    thread.setDaemon(true);
    thread.start();
  }

  private void run() {
    try {
      do {
        try (KafkaConsumer<byte[], byte[]> consumer =
            new KafkaConsumer<>(
                properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
          carry(consumer);
        } catch (RuntimeException e) {
          LOG.warn("The webhook cannot follow {}, and will try again: {}", topic, e.toString());
          count(Outcome.FAILED);
        }
      } while (!closing.await(LONGEST_WAIT_MS, TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void carry(KafkaConsumer<byte[], byte[]> consumer) throws InterruptedException {
    consumer.subscribe(List.of(topic));
    for (long waitMs = 0; !closing.await(waitMs, TimeUnit.MILLISECONDS); ) {
      for (ConsumerRecord<byte[], byte[]> alert : consumer.poll(POLL)) {
        Outcome outcome = send(alert);
        if (outcome == Outcome.FAILED) {
          consumer.seek(new TopicPartition(topic, alert.partition()), alert.offset());
          waitMs = Math.min(LONGEST_WAIT_MS, Math.max(FIRST_WAIT_MS, 2 * waitMs));
        } else {
          consumer.commitSync();
          waitMs = 0;
        }
        count(outcome);
      }
    }
  }

  private Outcome send(ConsumerRecord<byte[], byte[]> alert) throws InterruptedException {
    if (alert.timestamp() < System.currentTimeMillis() - NEWS.toMillis()) {
      return Outcome.DROPPED;
    }
    try {
      return webhook.send(values.read(topic, alert.headers(), alert.value()));
    } catch (BadRecordException | DateTimeException e) {
      LOG.warn("The record at offset {} of {} is not an alert", alert.offset(), topic);
      return Outcome.DROPPED;
    }
  }

  private void count(Outcome outcome) {
    Objects.requireNonNull(counters.get(outcome)).increment();
  }

  /** Gives a request that is under way a moment to end, so that it is not sent again. */
  @Override
  public void close() {
    closing.countDown();
    try {
      thread.join(3 * POLL.toMillis());
      thread.interrupt();
      thread.join(POLL.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
