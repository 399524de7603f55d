package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.SetupException;
import dev.molva.replay.Plan;
import dev.molva.replay.Progress;
import dev.molva.replay.Promotion;
import dev.molva.replay.Replayer;
import dev.molva.replay.Replays;
import dev.molva.replay.Report;
import dev.molva.replay.ReportText;
import dev.molva.scoring.Scorer;
import dev.molva.serde.Json;
import dev.molva.serde.Times;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description =
        "Scores a time range of the input again, into topics of its own, and reports what changed.")
final class Replay implements Callable<Integer> {
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT);
  private static final String FORMS = " is not a time such as 2026-03-01 or 2026-03-01T09:30:00Z";

  static final class Start {
    @Option(
        names = "--from",
        paramLabel = "TIME",
        description = "The first created_at, as 2026-03-01 or 2026-03-01T09:30:00Z.")
    @Nullable String from;

    @Option(
        names = "--to",
        paramLabel = "TIME",
        description = "The first created_at that is left out.")
    @Nullable String to;

    @Option(names = "--name", paramLabel = "NAME", description = "By default, the time now.")
    @Nullable String name;
  }

  static final class Action {
    @ArgGroup(exclusive = false)
    Start start = new Start();

    @Option(
        names = "--resume",
        paramLabel = "NAME",
        description = "Go on with a replay, or report on a finished one again.")
    @Nullable String resume;

    @Option(
        names = "--promote",
        paramLabel = "NAME",
        description = "Make a finished replay the live history.")
    @Nullable String promote;

    @Option(names = "--clean", paramLabel = "NAME", description = "Delete a replay's topics.")
    @Nullable String clean;

    @Option(names = "--list", description = "Show the replays.")
    boolean list;
  }

  @Mixin Options options;
  @ArgGroup Action action = new Action();

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Override
  public Integer call() {
    Settings given = options.settings();
    try (ReplayProgress progress = new ReplayProgress()) {
      if (action.resume != null) {
        Plan plan = plan(given, action.resume);
        resume(ReplaySetup.restore(given, plan), plan, progress);
      } else if (action.promote != null) {
        Plan plan = plan(given, action.promote);
        promote(given, plan, progress);
      } else if (action.clean != null) {
        clean(given, action.clean);
      } else if (action.list) {
        connect(given, (cluster, replays) -> replays.all().forEach(this::describe));
      } else {
        start(given, action.start, progress);
      }
      return 0;
    } catch (CancellationException e) {
      return Molva.FAILED;
    }
  }

  private void start(Settings settings, Start start, Progress progress) {
    Long fromMs = timeMs("--from", start.from, settings);
    Long toMs = timeMs("--to", start.to, settings);
    if (fromMs != null && toMs != null && fromMs >= toMs) {
      throw new SetupException("--to must be after --from: it is the first time that is left out");
    }
    String name =
        start.name == null ? NAME.format(Instant.now().atZone(settings.zone())) : start.name;
    connect(
        settings,
        (cluster, replays) -> {
          // The model comes first, so that a wrong one is reported before anything is created.
          try (Scorer scorer = settings.scorer(new SimpleMeterRegistry())) {
            Plan.Setup setup = ReplaySetup.of(settings, scorer.modelId());
            Plan plan = replays.begin(name, new Plan.Range(fromMs, toMs), setup);
            System.err.println("If it is stopped, go on with: molva replay --resume " + name);
            print(new Replayer(replays, plan, cluster.values(), scorer, progress).run());
          }
        });
    System.err.printf("Next: molva replay --promote %s, or --clean %s%n", name, name);
  }

  private void resume(Settings settings, Plan plan, Progress progress) {
    connect(
        settings,
        (cluster, replays) -> {
          try (Scorer scorer = settings.scorer(new SimpleMeterRegistry())) {
            ReplaySetup.requireUnchanged(plan, ReplaySetup.of(settings, scorer.modelId()));
            print(new Replayer(replays, plan, cluster.values(), scorer, progress).run());
          }
        });
  }

  private void promote(Settings given, Plan plan, Progress progress) {
    String format = plan.setup().settings().getOrDefault(Setting.FORMAT.key, "");
    connect(
        given.with(Setting.FORMAT.key, format),
        (cluster, replays) -> {
          Promotion.Counts counts = Promotion.run(replays, plan, cluster.values(), progress);
          print(
              Json.MAPPER.valueToTree(counts),
              String.format(
                  Locale.ROOT,
                  "Promoted %,d posts. Left as they are: %,d promoted before, %,d edited or deleted since, %,d past the horizon",
                  counts.promoted(),
                  counts.already(),
                  counts.superseded(),
                  counts.frozen()));
        });
  }

  private static void clean(Settings settings, String name) {
    connect(settings, (cluster, replays) -> replays.clean(name));
    System.err.println("Deleted the topics of the replay " + name);
  }

  private void describe(Plan plan) {
    JsonNode replay = Report.describe(plan);
    print(
        replay,
        "%-20s %-10s %s, %s"
            .formatted(
                plan.name(),
                replay.path("stage").asText(),
                plan.setup().model(),
                ReportText.range(replay)));
  }

  private static Plan plan(Settings settings, String name) {
    try (Cluster cluster = new Cluster(settings);
        Replays replays = new Replays(Streaming.settings(settings, cluster.kafka()))) {
      return replays.plan(name);
    }
  }

  private static void connect(Settings settings, BiConsumer<Cluster, Replays> work) {
    try (Cluster cluster = new Cluster(settings);
        Replays replays = new Replays(Streaming.settings(settings, cluster.kafka()))) {
      work.accept(cluster, replays);
    }
  }

  private void print(Report report) {
    print(report.json(), ReportText.of(report));
  }

  private void print(JsonNode forPrograms, String forPeople) {
    try (Stdout out = new Stdout()) {
      if (json) {
        out.line(forPrograms);
      } else {
        out.line(forPeople);
      }
    }
  }

  private static @Nullable Long timeMs(String option, @Nullable String text, Settings settings) {
    if (text == null) {
      return null;
    }
    ZoneId zone = settings.zone();
    try {
      Instant time = new Times(settings.text(Setting.DATE_FORMAT)).instant(text, zone);
      // A bare 2026 or 20260301 would be read as Unix time.
      if (time.atZone(zone).getYear() > 1970 || text.contains("-")) {
        return time.toEpochMilli();
      }
      throw new SetupException(option + " " + text + FORMS);
    } catch (DateTimeException e) {
      throw new SetupException(option + " " + text + FORMS, e);
    }
  }
}
