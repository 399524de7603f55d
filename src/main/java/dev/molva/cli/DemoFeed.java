package dev.molva.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.serde.Json;
import dev.molva.stream.TopicWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;

/** Sends the demo's posts as they fall due. They have no ids, so each is a new post. */
final class DemoFeed {
  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(400);

  private final TopicWriter writer;
  private final String topic;
  private final DemoDay day = new DemoDay(ZoneId.systemDefault());
  private long sent;
  private long ticks;
  private long firstTick;

  DemoFeed(TopicWriter writer, String topic) {
    this.writer = writer;
    this.topic = topic;
  }

  /** Returns how many posts that was. */
  int sendHistory() {
    List<ObjectNode> history = day.history(Instant.now());
    history.forEach(post -> send(Json.bytes(post)));
    return history.size();
  }

  void sendDueLivePosts() {
    if (isDue(Duration.ofSeconds(1))) {
      day.live(ticks++, Instant.now()).forEach(post -> send(Json.bytes(post)));
    }
  }

  void sendDueSamples(long most) {
    if (ticks < most && isDue(SAMPLE_INTERVAL)) {
      List<String> samples = DemoWriter.SAMPLES;
      send(samples.get((int) (ticks++ % samples.size())).getBytes(StandardCharsets.UTF_8));
    }
  }

  private boolean isDue(Duration interval) {
    if (ticks == 0) {
      firstTick = System.nanoTime();
    }
    return System.nanoTime() - firstTick >= ticks * interval.toNanos();
  }

  private void send(byte[] post) {
    writer.send(topic, System.currentTimeMillis(), "demo-" + ++sent, post);
  }
}
