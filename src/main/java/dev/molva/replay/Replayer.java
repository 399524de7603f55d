package dev.molva.replay;

import dev.molva.scoring.Scorer;
import dev.molva.serde.Origin;
import dev.molva.serde.Values;
import dev.molva.stream.InputDecoder;
import dev.molva.stream.Rerun;
import dev.molva.stream.SentimentStream;
import dev.molva.stream.StreamSettings;
import dev.molva.stream.TopicReader;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;

/**
 * Carries a replay to its end, from wherever it stands: it chooses the posts, has the live topology
 * score them into the replay's topics, and compares those with the live results.
 */
public final class Replayer {
  private static final String SCORING = "Scoring";
  private static final Duration LONGEST_STALL = Duration.ofMinutes(5);

  private final Replays replays;
  private final Plan plan;
  private final InputDecoder decoder;
  private final Scorer scorer;
  private final Progress progress;
  private volatile long movedAtNanos;

  public Replayer(Replays replays, Plan plan, Values values, Scorer scorer, Progress progress) {
    this.replays = replays;
    this.plan = plan;
    this.decoder = new InputDecoder(values, replays.live().topics(), replays.live().zone());
    this.scorer = scorer;
    this.progress = progress;
  }

  public Report run() {
    StreamSettings settings = replays.live();
    try (Scratch scratch = new Scratch();
        LiveHistory live = new LiveHistory(settings, decoder.values(), scratch, progress)) {
      live.readRejections(plan);
      live.catchUp();
      Selection selection = new Selection(plan, decoder, scorer.enricher(), scratch);
      try (Pass inputs = new Pass(settings.kafka(), settings.topics().inputs(), progress)) {
        selection.choose(inputs, live);
      }
      StreamSettings own = replays.stream(plan.name(), scratch.folder().resolve("state"));
      Outcome outcome = new Outcome(own.topics(), decoder.values(), selection, scratch);
      try (TopicReader outputs = new TopicReader(settings.kafka(), outcome.topics(), true)) {
        outputs.readToEnd(outcome.andThen(record -> show(outcome, selection)));
        if (plan.stage() == Plan.Stage.UNFINISHED) {
          score(own, selection, outputs, outcome);
          replays.save(plan.at(Plan.Stage.FINISHED, 0));
        }
      }
      live.catchUp();
      return new Report(
          plan, own.topics(), new Comparison(plan, selection, outcome, live, progress));
    }
  }

  private void score(
      StreamSettings own, Selection selection, TopicReader outputs, Outcome outcome) {
    if (outcome.isComplete()) {
      return;
    }
    Rerun rerun = new Rerun(decoder, origin -> select(selection, origin));
    movedAtNanos = System.nanoTime();
    try (SentimentStream stream =
        new SentimentStream(own, scorer, rerun, new SimpleMeterRegistry())) {
      while (!outcome.isComplete()) {
        long before = outcome.steps();
        outputs.poll().forEach(outcome);
        show(outcome, selection);
        if (!stream.isAlive()) {
          stream.ended().join();
        }
        if (outcome.steps() != before || !stream.isReady()) {
          movedAtNanos = System.nanoTime();
        } else if (System.nanoTime() - movedAtNanos > LONGEST_STALL.toNanos()) {
          throw new IllegalStateException(
              "The replay has stood still for %d minutes. Kafka or the registry may be down, or retention may have removed posts that it had chosen"
                  .formatted(LONGEST_STALL.toMinutes()));
        }
      }
    }
  }

  private Optional<Origin> select(Selection selection, Origin origin) {
    if (origin.offset() >= plan.end(new TopicPartition(origin.topic(), origin.partition()))) {
      return Optional.empty();
    }
    movedAtNanos = System.nanoTime();
    return selection.at(origin).map(Selection.Chosen::origin);
  }

  private void show(Outcome outcome, Selection selection) {
    progress.at(SCORING, outcome.settled(), selection.size());
  }
}
