package dev.molva.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.alert.SpikeRule;
import dev.molva.model.FakeModel;
import dev.molva.scoring.Scorer;
import dev.molva.scoring.Scorers;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.Fields;
import dev.molva.serde.MemoryRegistry;
import dev.molva.serde.Values;
import io.micrometer.core.instrument.MeterRegistry;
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
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.test.TestRecord;

/** The real topology in a test driver, with a fake model and a clock that tests move. */
final class Rig implements AutoCloseable {
  static final Instant START = Instant.parse("2026-03-01T12:01:00Z");
  static final int MOST_PENDING = 8;
  static final SpikeRule RULE = new SpikeRule(10, 2.5, Duration.ofHours(1));

  final FakeModel model = new FakeModel();
  final MeterRegistry meters = new SimpleMeterRegistry();
  final Values values;
  final Topology topology;
  final Cadence cadence;
  private final Scorer scorer = Scorers.with(model);
  private final TopologyTestDriver driver;
  private final Map<String, JsonNode> windows = new HashMap<>();
  private Instant now;

  Rig(Values.Format format, String zone) {
    this(format, settings(zone, Horizon.NONE, RULE), START);
  }

  Rig(Values.Format format, StreamSettings settings, Instant start) {
    values = new Values(new AvroSerde(new MemoryRegistry()), format, Fields.USUAL);
    now = start;
    Work work = new Work(scorer, values, settings, meters);
    cadence = work.cadence();
    topology = SentimentTopology.build(settings, work, values, meters);
    driver = new TopologyTestDriver(topology, SentimentStream.properties(settings), start);
  }

  static StreamSettings settings(String zone, Horizon horizon, SpikeRule alerts) {
    return new StreamSettings(
        new Topics("molva", List.of()),
        ZoneId.of(zone),
        1,
        MOST_PENDING,
        horizon,
        alerts,
        Map.of("state.dir", "target/state-" + System.nanoTime(), "bootstrap.servers", "unused:0"));
  }

  /** Takes JSON with single quotes. */
  void send(String json) {
    send("molva.tweets", new TestRecord<>(null, json.replace('\'', '"').getBytes(UTF_8), now));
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
    advance(Duration.ofMillis(500));
    advance(Duration.ofMillis(500));
  }

  void advance(Duration time) {
    now = now.plus(time);
    driver.advanceWallClockTime(time);
  }

  Instant now() {
    return now;
  }

  /** Straight to the ledger, as a promoted replay does. */
  void toLedger(String key, Version version) {
    driver
        .createInputTopic(
            "molva-by-post-repartition", new StringSerializer(), Version.SERDE.serializer())
        .pipeInput(key, version, now);
  }

  <K, V> KeyValueStore<K, V> store(String name) {
    return driver.getKeyValueStore(name);
  }

  int pending() {
    return size(Intake.PENDING);
  }

  int size(String store) {
    AtomicInteger count = new AtomicInteger();
    try (KeyValueIterator<Object, Object> all = store(store).all()) {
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
    return counts(windows().get(key));
  }

  static String counts(JsonNode window) {
    return window.get("negative") + "/" + window.get("neutral") + "/" + window.get("positive");
  }

  @Override
  public void close() {
    driver.close();
    scorer.close();
  }
}
