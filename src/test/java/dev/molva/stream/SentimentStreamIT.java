package dev.molva.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.molva.embedded.EmbeddedBroker;
import dev.molva.model.FakeModel;
import dev.molva.scoring.Scorer;
import dev.molva.scoring.Scorers;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.Fields;
import dev.molva.serde.MemoryRegistry;
import dev.molva.serde.Values;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SentimentStreamIT {
  private static final int POSTS = 200;

  private final Topics topics = new Topics("molva", List.of());
  private final AtomicInteger written = new AtomicInteger();

  /** A broker restart brings this error about too seldom to be the test of it. */
  @Test
  void shouldGoOnAfterAThreadDiesOfALostTransaction(@TempDir Path folder) throws IOException {
    try (EmbeddedBroker broker = new EmbeddedBroker(folder.resolve("kafka"), 0);
        Admin admin = Admin.create(Map.of("bootstrap.servers", broker.bootstrapServers()));
        Scorer scorer = Scorers.with(new FakeModel())) {
      Map<String, String> kafka =
          Map.of(
              "bootstrap.servers", broker.bootstrapServers(),
              "group.instance.id", "only",
              "state.dir", folder.resolve("state").toString());
      topics.createMissing(admin, 1, false);
      try (TopicWriter writer = new TopicWriter(kafka)) {
        for (int n = 0; n < POSTS; n++) {
          writer.send("molva.tweets", 1_700_000_000_000L, "", "{\"text\":\"ВТБ\"}".getBytes(UTF_8));
        }
      }
      StreamSettings settings =
          new StreamSettings(topics, ZoneOffset.UTC, 1, 8, Horizon.NONE, null, kafka);
      Values values = new Values(failingOnce(), Values.Format.AVRO, Fields.USUAL);
      List<String> keys = new ArrayList<>();
      try (SentimentStream stream =
              new SentimentStream(settings, scorer, values, new SimpleMeterRegistry());
          TopicReader scored = new TopicReader(kafka, List.of(topics.scored()), true)) {
        await()
            .atMost(Duration.ofMinutes(2))
            .pollInSameThread()
            .until(
                () -> {
                  scored.readToEnd(record -> keys.add(new String(record.key(), UTF_8)));
                  return keys.size() >= POSTS || !stream.isAlive();
                });
        assertThat(stream.ended()).isNotDone();
      }
      assertThat(keys).hasSize(POSTS).doesNotHaveDuplicates();
    }
  }

  private Serde<GenericRecord> failingOnce() {
    AvroSerde avro = new AvroSerde(new MemoryRegistry());
    return Serdes.serdeFrom(
        (topic, event) -> {
          if (topic.equals(topics.scored()) && written.incrementAndGet() == POSTS / 2) {
            throw new InvalidTxnStateException("aborted");
          }
          return avro.serialize(topic, event);
        },
        avro);
  }
}
