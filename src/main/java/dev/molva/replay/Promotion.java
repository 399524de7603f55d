package dev.molva.replay;

import dev.molva.SetupException;
import dev.molva.serde.Values;
import dev.molva.stream.Promoter;
import dev.molva.stream.Rank;
import dev.molva.stream.StreamSettings;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * Makes a finished replay the live history, by sending its events again with a higher revision.
 * They beat the same versions as they were scored before, and lose to any later edit or deletion.
 * An event that would not win is not sent, so a second run sends only what the first did not, and
 * the text of a post that was deleted since never comes back.
 */
public final class Promotion {
  /**
   * How many of the replay's posts went each way.
   *
   * @param already sent by an earlier run
   * @param superseded edited or deleted since the replay began
   * @param frozen older than the horizon
   */
  public record Counts(long promoted, long already, long superseded, long frozen) {}

  private final Replays replays;
  private final StreamSettings settings;
  private final Values values;
  private final Progress progress;
  private long promoted;
  private long already;
  private long superseded;
  private long frozen;

  private Promotion(Replays replays, Values values, Progress progress) {
    this.replays = replays;
    this.settings = replays.live();
    this.values = values;
    this.progress = progress;
  }

  public static Counts run(Replays replays, Plan plan, Values values, Progress progress) {
    return new Promotion(replays, values, progress).promote(plan);
  }

  private Counts promote(Plan plan) {
    if (plan.stage() == Plan.Stage.UNFINISHED) {
      throw new SetupException(
          "The replay is not finished. Run molva replay --resume " + plan.name() + " first");
    }
    if (!replays.exists(settings.byPostTopic())) {
      throw new SetupException(
          "There is no topic %s. Give the live service's own settings"
              .formatted(settings.byPostTopic()));
    }
    String replayed = replays.topics(plan.name()).scored();
    // The promoter comes first: it aborts whatever a killed one left open, and fences a running
    // one.
    try (Promoter promoter = new Promoter(settings, values, replayed + "-promotion");
        Scratch scratch = new Scratch();
        LiveHistory live = new LiveHistory(settings, values, scratch, progress);
        Pass events = new Pass(settings.kafka(), List.of(replayed), progress)) {
      live.catchUp();
      if (live.format().orElse(values.output()) != values.output()) {
        throw new SetupException(
            "The live service and this replay write different formats. Replay with its settings");
      }
      long revision = revision(plan, live);
      replays.save(plan.at(Plan.Stage.PROMOTING, revision));
      events.readAll("Promoting", event -> offer(event, revision, live, promoter));
      promoter.commit();
      replays.save(plan.at(Plan.Stage.PROMOTED, revision));
    }
    return new Counts(promoted, already, superseded, frozen);
  }

  /**
   * The replay keeps its revision until another is promoted. A new one is the time, so that it also
   * beats revisions that the ledger still holds but the scored topic no longer does.
   */
  private long revision(Plan plan, LiveHistory live) {
    long latest =
        Math.max(
            live.latestRevision(),
            replays.all().stream().mapToLong(Plan::revision).max().orElse(0));
    return plan.revision() > 0 && plan.revision() >= latest
        ? plan.revision()
        : Math.max(latest + 1, System.currentTimeMillis());
  }

  private void offer(
      ConsumerRecord<byte[], byte[]> event, long revision, LiveHistory live, Promoter promoter) {
    Result result = Result.of(values.read(event.topic(), event.headers(), event.value()));
    Rank rank = new Rank(result.rank().updatedAtMs(), false, revision, result.rank().contentHash());
    Optional<Result> winner = live.winner(new String(event.key(), StandardCharsets.UTF_8));
    int order = winner.map(other -> rank.compareTo(other.rank())).orElse(1);
    if (order == 0) {
      already++;
    } else if (order < 0) {
      superseded++;
    } else if (settings
        .horizon()
        .isFrozen(Instant.ofEpochMilli(result.createdAtMs()), Instant.now())) {
      frozen++;
    } else {
      promoter.send(event, revision);
      promoted++;
    }
    promoter.commitIfDue();
  }
}
