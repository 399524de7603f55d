package dev.molva.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.Punctuator;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.junit.jupiter.api.Test;

class CadenceTest {
  private final Clockwork thread = new Clockwork();
  private final Cadence cadence = new Cadence(true);
  private final Cadence.Commits task = cadence.new Commits(thread);

  @Test
  void shouldCommitALoneWriteAtOnceAndThenRest() {
    task.soon();
    thread.pass(1);
    assertThat(thread.commits).isEqualTo(1);
    thread.pass(1000);
    assertThat(thread.commits).isEqualTo(1);
    assertThat(thread.alarms).isEmpty();
  }

  @Test
  void shouldMakeOneCommitOfAllTasksEachTurn() {
    Cadence.Commits other = cadence.new Commits(thread);
    for (int ms = 0; ms < 800; ms++) {
      (ms % 2 == 0 ? task : other).soon();
      thread.pass(1);
    }
    assertThat(thread.commits).isEqualTo(10);
  }

  @Test
  void shouldHoldOffUntilABacklogIsNearlyDone() {
    cadence.addWaiting(5000);
    finishOneEachMillisecond(4500);
    assertThat(thread.commits).isZero();
    finishOneEachMillisecond(500);
    int before = thread.commits;
    task.soon();
    thread.pass(80);
    assertThat(before).isPositive();
    assertThat(thread.commits).isEqualTo(before + 1);
  }

  @Test
  void shouldLeaveCommitsToAnIntervalThatTheUserSet() {
    new Cadence(false).new Commits(thread).soon();
    thread.pass(1000);
    assertThat(thread.commits).isZero();
  }

  private void finishOneEachMillisecond(int records) {
    for (int n = 0; n < records; n++) {
      cadence.addWaiting(-1);
      cadence.finishOne();
      task.soon();
      thread.pass(1);
    }
  }

  /** Fires alarms by a clock that the test moves, and counts the requests to commit. */
  private static final class Clockwork extends MockProcessorContext<Void, Void> {
    private long nowMs = 10_000;

    final List<Due> alarms = new ArrayList<>();
    int commits;

    record Due(long atMs, Punctuator action) {}

    void pass(int ms) {
      for (int left = ms; left > 0; left--) {
        nowMs++;
        List.copyOf(alarms).stream()
            .filter(alarm -> alarm.atMs() <= nowMs)
            .forEach(alarm -> alarm.action().punctuate(nowMs));
      }
    }

    @Override
    public long currentSystemTimeMs() {
      return nowMs;
    }

    @Override
    public Cancellable schedule(Duration delay, PunctuationType type, Punctuator action) {
      Due alarm = new Due(nowMs + delay.toMillis(), action);
      alarms.add(alarm);
      return () -> alarms.remove(alarm);
    }

    @Override
    public void commit() {
      commits++;
    }
  }
}
