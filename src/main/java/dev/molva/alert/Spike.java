package dev.molva.alert;

import java.time.Instant;

/** A span with far more negative posts than the {@code expected} of the baseline. */
public record Spike(Instant start, Instant end, long negative, double expected) {}
