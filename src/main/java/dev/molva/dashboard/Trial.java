package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.scoring.Post;
import dev.molva.scoring.Scorer;
import dev.molva.serde.AvroJson;
import dev.molva.serde.Events;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;

/** Scores a text that somebody has typed, as the stream would. Nothing is stored or counted. */
public record Trial(Scorer scorer) {
  public static final int LONGEST_TEXT = 5000;

  /** Gives a {@link Card}. */
  public CompletableFuture<JsonNode> score(String text) {
    Instant now = Instant.now();
    Post post = new Post("trial", "", now, now, false, text, null, null, null, null, null, false);
    return scorer.score(() -> post).thenApply(done -> Card.of(AvroJson.of(Events.scored(done))));
  }
}
