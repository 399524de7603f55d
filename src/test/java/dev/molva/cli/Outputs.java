package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Values;
import dev.molva.stream.TopicReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Follows the committed output of a service or a replay, as a downstream consumer does. */
final class Outputs implements AutoCloseable {
  static final Duration LIMIT = Duration.ofMinutes(3);

  /** The last record under each key. */
  final Map<String, JsonNode> windows = new HashMap<>();

  private final TopicReader reader;
  private final Values values;
  private final BiConsumer<ConsumerRecord<byte[], byte[]>, JsonNode> each;

  /** {@code each} is given the scored and the rejected records. */
  Outputs(
      String servers,
      String prefix,
      Values values,
      BiConsumer<ConsumerRecord<byte[], byte[]>, JsonNode> each) {
    this.values = values;
    this.each = each;
    reader =
        new TopicReader(
            Map.of("bootstrap.servers", servers),
            List.of(prefix + ".scored", prefix + ".rejected", prefix + ".brand-sentiment"),
            true);
  }

  void readUntil(String what, BooleanSupplier done) {
    await(what)
        .atMost(LIMIT)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              reader.poll().forEach(this::take);
              return done.getAsBoolean();
            });
  }

  void readToEnd() {
    reader.readToEnd(this::take);
  }

  void awaitWindows(Recount recount) {
    await()
        .atMost(LIMIT)
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(300))
        .untilAsserted(
            () -> {
              readToEnd();
              assertThat(recount.differences(windows).stream().limit(5)).isEmpty();
            });
  }

  private void take(ConsumerRecord<byte[], byte[]> record) {
    JsonNode event = values.read(record.topic(), record.headers(), record.value());
    if (record.topic().endsWith(".brand-sentiment")) {
      windows.put(new String(record.key(), UTF_8), event);
    } else {
      each.accept(record, event);
    }
  }

  @Override
  public void close() {
    reader.close();
  }
}
