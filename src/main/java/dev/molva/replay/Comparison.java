package dev.molva.replay;

import java.util.Optional;
import java.util.OptionalLong;

/** Pairs a replay's results with the live ones, and accounts for each post that has no pair. */
final class Comparison {
  final Changes changes = new Changes();
  final long scored;
  final long rejected;
  final long unreadable;

  /** Edited or deleted since the replay began. */
  long superseded;

  /** With no live event: the service has not reached them, or its scored topic has lost them. */
  long onlyReplayed;

  /** Live posts of the range of which the input topics hold no version. */
  long lost;

  /** If input that may belong to the range is gone: from when on the input is whole. */
  final OptionalLong removedBeforeMs;

  private long done;

  Comparison(Plan plan, Selection selection, Outcome outcome, LiveHistory live, Progress progress) {
    scored = outcome.scored();
    rejected = outcome.rejected();
    unreadable = selection.unreadable();
    outcome.forEach(
        (key, replayed) -> {
          pair(key, live.winner(key), replayed, selection.winner(key));
          progress.at("Comparing", ++done, scored);
        });
    live.forEachWinner(
        (key, before) -> {
          if (!before.result().rank().deleted()
              && plan.range().holds(before.result().createdAtMs())
              && before.writtenAtMs() < plan.startedAtMs()
              && selection.winner(key).isEmpty()
              && !outcome.has(key)) {
            lost++;
          }
        });
    // Posts are written before they are sent, so what was removed is older than what is left.
    Long fromMs = plan.range().fromMs();
    removedBeforeMs =
        selection.removedBeforeMs().stream()
            .filter(timeMs -> lost > 0 || fromMs == null || fromMs <= timeMs)
            .findAny();
  }

  private void pair(
      String key,
      Optional<Result> live,
      Outcome.Replayed replayed,
      Optional<Selection.Winner> input) {
    long versionMs = replayed.result().rank().updatedAtMs();
    if (live.isEmpty() || live.get().rank().updatedAtMs() < versionMs) {
      onlyReplayed++;
    } else if (live.get().rank().updatedAtMs() > versionMs || live.get().rank().deleted()) {
      superseded++;
    } else {
      changes.add(key, live.get(), replayed);
      input.ifPresent(winner -> changes.judge(winner, live.get(), replayed.result()));
    }
  }
}
