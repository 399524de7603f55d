package dev.molva.serde;

/** Where an input record came from, and the timestamp that it had. */
public record Origin(String topic, int partition, long offset, long timestampMs) {}
