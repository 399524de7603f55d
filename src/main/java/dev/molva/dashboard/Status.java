package dev.molva.dashboard;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Whether the dashboard's answers are about now.
 *
 * @param version changes when any answer may have
 * @param behind about how many records are still to be read
 */
public record Status(State state, long now, long version, long behind, @Nullable Long lastPostAt) {
  /** A dashboard that keeps up with a busy stream is still this far behind at times. */
  private static final long KEEPING_UP = 5000;

  public enum State {
    STARTING,
    FAILING,
    BEHIND,
    WAITING,
    SILENT,
    LIVE;

    @JsonValue
    String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Status of(List<Follower.Progress> followers, Arrivals.@Nullable Latest post, long now) {
    long behind = followers.stream().mapToLong(Follower.Progress::behind).sum();
    long version = followers.stream().mapToLong(Follower.Progress::version).sum();
    State state;
    if (followers.stream().anyMatch(Follower.Progress::failing)) {
      state = State.FAILING;
    } else if (!followers.stream().allMatch(Follower.Progress::started)) {
      state = State.STARTING;
    } else if (behind > KEEPING_UP) {
      state = State.BEHIND;
    } else if (post == null) {
      state = State.WAITING;
    } else {
      state = now < post.silentAt() ? State.LIVE : State.SILENT;
    }
    return new Status(state, now, version, behind, post == null ? null : post.at());
  }

  /** False if much of what the topics hold, or an unknown part of it, has not been read. */
  public boolean complete() {
    return state != State.STARTING && state != State.FAILING && state != State.BEHIND;
  }
}
