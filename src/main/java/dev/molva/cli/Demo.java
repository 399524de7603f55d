package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.Resources;
import dev.molva.SetupException;
import dev.molva.serde.Values;
import dev.molva.stream.TopicReader;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Plays made-up posts through an embedded broker, and keeps nothing.")
final class Demo implements Callable<Integer> {
  private static final Duration POST_INTERVAL = Duration.ofMillis(400);

  @Mixin Options options;

  @Option(names = "--posts", paramLabel = "N", description = "Stop after N posts, not at Ctrl-C.")
  long posts = Long.MAX_VALUE;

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
      Settings settings = given.with(Setting.DATA_DIR.key, data.toString());
      Service.Running running = service.start(settings, settings::scorer);
      service.own(() -> stopping.set(true));
      play(running);
    }
    return 0;
  }

  private void play(Service.Running running) {
    List<String> samples = Resources.read("dev/molva/cli/demo-posts.jsonl").lines().toList();
    Cluster cluster = running.cluster();
    Topics topics = cluster.topics();
    Values values = cluster.values();
    List<String> outputs = List.of(topics.scored(), topics.brandSentiment());
    try (TopicWriter writer = new TopicWriter(cluster.kafka());
        TopicReader reader = new TopicReader(cluster.kafka(), outputs, true);
        Stdout out = new Stdout()) {
      DemoScreen screen = new DemoScreen(out);
      long start = System.nanoTime();
      for (long sent = 0; !stopping.get() && !running.ended().isDone(); out.flush()) {
        if (sent < posts && System.nanoTime() - start >= sent * POST_INTERVAL.toNanos()) {
          // With no id and no time, each is a new post, written now.
          byte[] post =
              samples.get((int) (sent++ % samples.size())).getBytes(StandardCharsets.UTF_8);
          writer.send(topics.inputs().get(0), System.currentTimeMillis(), "demo-" + sent, post);
        }
        for (ConsumerRecord<byte[], byte[]> record : reader.poll()) {
          JsonNode event = values.read(record.topic(), record.headers(), record.value());
          if (record.topic().equals(topics.scored())) {
            screen.post(event);
          } else {
            screen.window(event);
          }
        }
        if (screen.hasCounted(posts)) {
          screen.totals();
          return;
        }
      }
    }
    running.ended().join();
  }
}
