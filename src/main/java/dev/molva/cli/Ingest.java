package dev.molva.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.scoring.Post;
import dev.molva.serde.Json;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sends JSON, which needs no registry and cannot clash with a producer's own schema. */
@Command(name = "ingest", description = "Sends files of posts to the input topics.")
final class Ingest implements Callable<Integer> {
  @Mixin Options options;

  @Parameters(
      paramLabel = "FILE",
      arity = "1..*",
      description = "JSON Lines, gzipped or not; - for stdin.")
  List<String> files;

  @Option(names = "--source", description = "For posts that name none (default: tweet).")
  String source = Topics.TWEET;

  private final Set<String> keysThisMillisecond = new HashSet<>();
  private long millisecond;
  private long sent;

  @Override
  public Integer call() {
    Settings settings = options.settings();
    Rows rows = new Rows(source, settings.zone());
    Topics topics = settings.topics();
    try (Cluster cluster = new Cluster(settings);
        TopicWriter writer = new TopicWriter(cluster.kafka())) {
      cluster.createMissingTopics();
      for (String file : files) {
        long before = sent;
        rows.read(file, row -> send(row, topics, writer));
        writer.flush();
        System.err.println("Posts sent from " + file + ": " + (sent - before));
      }
    }
    return rows.finish();
  }

  private void send(Rows.Row row, Topics topics, TopicWriter writer) {
    Post post = row.post();
    ObjectNode json = ((ObjectNode) row.json()).put("id", post.id()).put("source", post.source());
    String key = post.key();
    writer.send(topics.inputFor(post.source()), timestamp(key), key, Json.bytes(json));
    sent++;
  }

  /** A later line of the same post must win, so it never shares a timestamp with an earlier one. */
  private long timestamp(String key) {
    while (true) {
      long now = System.currentTimeMillis();
      if (now != millisecond) {
        millisecond = now;
        keysThisMillisecond.clear();
      }
      if (keysThisMillisecond.add(key)) {
        return now;
      }
      Thread.onSpinWait();
    }
  }
}
