package dev.molva.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.model.FakeModel;
import dev.molva.scoring.Scorer;
import dev.molva.scoring.Scorers;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.MemoryRegistry;
import dev.molva.serde.Values;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.test.TestRecord;

/** The real topology in a test driver, with a fake model and a clock that tests move. */
final class Rig implements AutoCloseable {
  static final Instant START = Instant.parse("2026-03-01T12:01:00Z");
  static final int MOST_PENDING = 8;

  final FakeModel model = new FakeModel();
  final AtomicInteger pauses = new AtomicInteger();
  final Values values;
  private final Scorer scorer = Scorers.with(model);
  private final TopologyTestDriver driver;
  private final Map<String, JsonNode> windows = new HashMap<>();

  Rig(Values.Format format, String zone) {
    values = new Values(new AvroSerde(new MemoryRegistry()), format);
    StreamSettings settings =
        new StreamSettings(
            new Topics("molva", List.of()),
            ZoneId.of(zone),
            1,
            MOST_PENDING,
            Map.of(
                "state.dir", "target/state-" + System.nanoTime(), "bootstrap.servers", "unused:0"));
    Work work =
        new Work(scorer, values, settings.topics(), settings.zone(), new SimpleMeterRegistry());
    Patience patience = new Patience(pauses::incrementAndGet, pauses::decrementAndGet);
    driver =
        new TopologyTestDriver(
            SentimentTopology.build(settings, work, values, patience),
            SentimentStream.properties(settings),
            START);
  }

  /** Takes JSON with single quotes. */
  void send(String json) {
    send("molva.tweets", new TestRecord<>(null, json.replace('\'', '"').getBytes(UTF_8), START));
  }

  void send(String topic, TestRecord<byte[], byte[]> record) {
    driver
        .createInputTopic(topic, new ByteArraySerializer(), new ByteArraySerializer())
        .pipeInput(record);
  }

  /** Lets the workers finish, and the deltas through. */
  void settle() {
    await()
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(5))
        .until(
            () -> {
              advance(Duration.ofMillis(10));
              return pending() == 0;
            });
    advance(Duration.ofMillis(200));
    advance(Duration.ofMillis(200));
  }

  void advance(Duration time) {
    driver.advanceWallClockTime(time);
  }

  int pending() {
    AtomicInteger count = new AtomicInteger();
    try (KeyValueIterator<Object, Object> all = driver.getKeyValueStore(Intake.PENDING).all()) {
      all.forEachRemaining(entry -> count.incrementAndGet());
    }
    return count.get();
  }

  /** The records written since the last call. */
  List<TestRecord<String, JsonNode>> read(String topic) {
    return driver
        .createOutputTopic(topic, new StringDeserializer(), new ByteArrayDeserializer())
        .readRecordsToList()
        .stream()
        .map(
            r ->
                new TestRecord<>(
                    r.key(),
                    values.read(topic, r.headers(), r.value()),
                    r.headers(),
                    r.timestamp()))
        .toList();
  }

  /** The latest record under each key. */
  Map<String, JsonNode> windows() {
    read("molva.brand-sentiment").forEach(record -> windows.put(record.key(), record.value()));
    return windows;
  }

  /** Such as "2/0/1": negative, neutral and positive. */
  String counts(String key) {
    JsonNode window = windows().get(key);
    return window.get("negative") + "/" + window.get("neutral") + "/" + window.get("positive");
  }

  @Override
  public void close() {
    driver.close();
    scorer.close();
  }
}
