package dev.molva.cli;

import dev.molva.scoring.Post;
import dev.molva.serde.Json;
import dev.molva.stream.TopicWriter;
import dev.molva.stream.Topics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Sends JSON, which needs no registry and cannot clash with a producer's own schema. */
@Command(name = "ingest", description = "Sends files of posts to the input topics.")
final class Ingest implements Callable<Integer> {
  @Mixin Options options;
  @Mixin FileOptions fileOptions;

  @Parameters(paramLabel = "FILE", arity = "1..*", description = FileOptions.FORMS)
  List<String> files;

  @Option(
      names = "--source",
      description =
          "For posts that name none (default: tweet). A post replaces any of the same source and"
              + " id, so give each system its own.")
  @Nullable String source;

  private final Set<String> keysThisMillisecond = new HashSet<>();
  private long millisecond;
  private long sent;

  @Override
  public Integer call() {
    Settings settings = fileOptions.settings(options);
    if (source == null) {
      IdClashes.refuse(files, settings);
    }
    Rows rows = new Rows(settings, source);
    // Unless this command is told the zone, the service's own decides.
    boolean localTimes = !settings.values().containsKey(Setting.ZONE.key);
    Topics topics = settings.topics();
    try (Cluster cluster = new Cluster(settings);
        TopicWriter writer = new TopicWriter(cluster.kafka())) {
      cluster.createMissingTopics();
      for (String file : files) {
        long before = sent;
        rows.readRecords(
            file,
            parser -> {
              Post post = parser.post();
              byte[] value = Json.bytes(parser.portable(post, rows.label(parser), localTimes));
              String key = post.key();
              writer.send(topics.inputFor(post.source()), timestamp(key), key, value);
              sent++;
            });
        writer.flush();
        System.err.println("Posts sent from " + file + ": " + (sent - before));
      }
    }
    return rows.finish();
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
