package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.SetupException;
import dev.molva.serde.Values;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Plays a made-up day with an outage, on the dashboard. Keeps nothing.")
final class Demo implements Callable<Integer> {
  @Mixin Options options;

  @Option(
      names = "--posts",
      paramLabel = "N",
      description = "In place of the day, play N sample posts and stop.")
  @Nullable Long posts;

  private final AtomicBoolean stopping = new AtomicBoolean();

  @Override
  public Integer call() throws IOException {
    Settings given = options.settings();
    if (Cluster.isExternal(given)) {
      throw new SetupException("The demo never writes to a real cluster: unset bootstrap.servers");
    }
    try (Service service = new Service().closeOnExit()) {
      Path data = Files.createTempDirectory("molva-demo-");
      service.own(() -> FileUtils.deleteDirectory(data.toFile()));
      // A made-up outage must never reach a team's real chat.
      Settings settings =
          given.with(Setting.DATA_DIR.key, data.toString()).with(Setting.ALERTS_WEBHOOK.key, "");
      Service.Running running = service.start(settings, settings::scorer);
      service.own(() -> stopping.set(true));
      play(running);
    }
    return 0;
  }

  private void play(Service.Running running) {
    Cluster cluster = running.cluster();
    Topics topics = cluster.topics();
    Values values = cluster.values();
    List<String> outputs = List.of(topics.scored(), topics.brandSentiment(), topics.alerts());
    try (TopicWriter writer = new TopicWriter(cluster.kafka());
        TopicReader reader = new TopicReader(cluster.kafka(), outputs, true);
        Stdout out = new Stdout()) {
      DemoFeed feed = new DemoFeed(writer, topics.inputs().get(0));
      DemoScreen screen = new DemoScreen(out, running.dashboardUrl());
      if (posts == null) {
        screen.passOver(feed.sendHistory());
      }
      for (; !stopping.get() && !running.ended().isDone(); out.flush()) {
        if (posts != null) {
          feed.sendDueSamples(posts);
        } else if (screen.isLive()) {
          feed.sendDueLivePosts();
        }
        for (ConsumerRecord<byte[], byte[]> record : reader.poll()) {
          JsonNode event = values.read(record.topic(), record.headers(), record.value());
          if (record.topic().equals(topics.scored())) {
            screen.post(event);
          } else if (record.topic().equals(topics.alerts())) {
            screen.alert(event);
          } else {
            screen.window(event);
          }
        }
        if (posts != null && screen.hasCounted(posts)) {
          screen.totals();
          return;
        }
      }
    }
    running.ended().join();
  }
}
