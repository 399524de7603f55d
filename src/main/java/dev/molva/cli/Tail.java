package dev.molva.cli;

import dev.molva.serde.Values;
import dev.molva.stream.TopicReader;
import dev.molva.stream.Topics;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "tail", description = "Prints an output topic's committed records as JSON Lines.")
final class Tail implements Runnable {
  enum Topic {
    SCORED,
    BRANDS,
    ALERTS,
    REJECTED
  }

  @Mixin Options options;

  @Parameters(paramLabel = "scored|brands|alerts|rejected", description = "The topic to print.")
  Topic topic;

  @Option(names = "--from-beginning", description = "Start at the oldest record, not the next.")
  boolean fromBeginning;

  @Option(names = "--exit", description = "Stop at the current end.")
  boolean exit;

  @Override
  public void run() {
    try (Cluster cluster = new Cluster(options.settings());
        TopicReader reader =
            new TopicReader(cluster.kafka(), List.of(name(cluster.topics())), fromBeginning);
        Stdout out = new Stdout()) {
      Values values = cluster.values();
      Consumer<ConsumerRecord<byte[], byte[]>> print =
          record -> out.line(values.read(record.topic(), record.headers(), record.value()));
      reader.readToEnd(print);
      while (!exit) {
        out.flush();
        reader.poll().forEach(print);
      }
    }
  }

  private String name(Topics topics) {
    return switch (topic) {
      case SCORED -> topics.scored();
      case BRANDS -> topics.brandSentiment();
      case ALERTS -> topics.alerts();
      case REJECTED -> topics.rejected();
    };
  }
}
