package dev.molva.replay;

/** Told often how far a step has come. To stop the work cleanly, it throws. */
@FunctionalInterface
public interface Progress {
  void at(String step, long done, long total);
}
