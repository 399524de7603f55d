package dev.molva.brand;

/** Where a text names a brand: UTF-16 indexes, the end exclusive. */
public record Mention(String brand, int start, int end) {}
