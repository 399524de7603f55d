package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.molva.SetupException;
import dev.molva.bench.FreeLabeller;
import dev.molva.bench.Measurement;
import dev.molva.bench.Offline;
import dev.molva.bench.Online;
import dev.molva.bench.Sample;
import dev.molva.scoring.Scorer;
import dev.molva.serde.Json;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    description =
        "Measures this machine on your posts. It uses an embedded broker, and keeps nothing.")
final class Bench implements Callable<Integer> {
  enum Stage {
    ENRICHMENT,
    MODEL,
    KAFKA
  }

  @Mixin Options options;
  @Mixin FileOptions fileOptions;

  @Parameters(paramLabel = "FILE", description = FileOptions.FORMS)
  String file;

  @Option(
      names = "--only",
      split = ",",
      paramLabel = "enrichment|model|kafka",
      description = "The stages to time (default: all).")
  @Nullable List<Stage> only;

  @Option(
      names = "--posts",
      paramLabel = "N",
      description =
          "How many to time (default: the file's). Repeats are altered, so that no cache helps.")
  @Nullable Integer posts;

  @Option(
      names = "--seconds",
      paramLabel = "N",
      description = "For each warm-up, and for the run at half load (default: 5).")
  int seconds = 5;

  @Option(
      names = "--live",
      description =
          "Send the posts as written now, and not as history, which touches far more windows.")
  boolean live;

  @Option(
      names = "--free-model",
      description = "Time the pipeline with a model that costs nothing.")
  boolean freeModel;

  @Option(names = "--json", description = "Print a JSON object for each stage.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    Settings settings = fileOptions.settings(options);
    if (Cluster.isExternal(settings)) {
      throw new SetupException("bench never writes to a real cluster: unset bootstrap.servers");
    }
    Sample sample = new Sample(!live);
    Rows rows = new Rows(settings, null);
    rows.read(file, row -> sample.add(row.post()));
    int count = posts == null ? sample.size() : posts;
    if (sample.size() == 0 || count < 1 || seconds < 1) {
      throw new SetupException("bench needs at least one post and one second");
    }
    Offline offline = new Offline(sample, count, Duration.ofSeconds(seconds));
    try (Stdout out = new Stdout()) {
      for (Stage stage : only == null ? List.of(Stage.values()) : only) {
        print(
            out,
            switch (stage) {
              case ENRICHMENT -> offline.enrichment(settings.enricher());
              case MODEL -> model(settings, offline);
              case KAFKA -> kafka(settings, sample, count);
            });
      }
    }
    return rows.finish();
  }

  private Measurement model(Settings settings, Offline offline) {
    MeterRegistry meters = new SimpleMeterRegistry();
    try (Scorer scorer = scorer(settings, meters)) {
      return offline.model(scorer, () -> tokens(meters));
    }
  }

  private Measurement kafka(Settings given, Sample sample, int count) throws IOException {
    try (Service service = new Service().closeOnExit()) {
      Path data = Files.createTempDirectory("molva-bench-");
      service.own(() -> FileUtils.deleteDirectory(data.toFile()));
      Settings settings =
          given
              .with(Setting.DATA_DIR.key, data.toString())
              .with(Setting.KAFKA_PORT.key, "0")
              .with(Setting.HTTP_PORT.key, "0")
              .with(Setting.ALERTS_WEBHOOK.key, "");
      CompositeMeterRegistry meters = new CompositeMeterRegistry();
      Service.Running running = service.start(settings, own -> scorer(settings, meters.add(own)));
      Cluster cluster = running.cluster();
      Duration time = Duration.ofSeconds(seconds);
      try (Online online = new Online(sample, cluster.topics(), cluster.kafka(), running.ended())) {
        return online.measure(count, time, time, () -> tokens(meters));
      }
    }
  }

  private Scorer scorer(Settings settings, MeterRegistry meters) {
    return freeModel
        ? new Scorer(settings.enricher(), new FreeLabeller(), settings.threads())
        : settings.scorer(meters);
  }

  private static double tokens(MeterRegistry meters) {
    return meters.summary("molva.model.batch.tokens").totalAmount();
  }

  private void print(Stdout out, Measurement found) {
    if (json) {
      out.line(
          Json.MAPPER
              .copy()
              .setPropertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
              .<JsonNode>valueToTree(found));
    } else {
      out.line(
          String.format(
              Locale.ROOT,
              "%-10s %,9d posts/s %,11d tokens/s %,6d MiB resident  (%,d posts)",
              found.stage(),
              found.postsPerSecond(),
              found.tokensPerSecond(),
              found.residentMib(),
              found.posts()));
      found
          .latenciesMs()
          .forEach(
              (timed, ms) ->
                  out.line(
                      String.format(
                          Locale.ROOT,
                          "  %-22s p50 %.2f ms, p95 %.2f ms, p99 %.2f ms",
                          timed,
                          ms.p50(),
                          ms.p95(),
                          ms.p99())));
    }
    out.flush();
  }
}
