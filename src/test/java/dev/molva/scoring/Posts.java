package dev.molva.scoring;

import java.time.Instant;

final class Posts {
  private Posts() {}

  static Post about(String brand, String text) {
    return new Post(
        "tweet",
        "1",
        Instant.EPOCH,
        Instant.EPOCH,
        false,
        text,
        null,
        null,
        null,
        null,
        brand,
        false);
  }
}
