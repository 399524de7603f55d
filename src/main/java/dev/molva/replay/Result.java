package dev.molva.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.model.Label;
import dev.molva.serde.Json;
import dev.molva.stream.Rank;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/**
 * A scored event, cut down to what is compared.
 *
 * @param overall null for a deletion
 * @param brands in the event's order
 * @param digest of all but the model's name and the revision
 */
record Result(
    Rank rank,
    long createdAtMs,
    String model,
    @Nullable Said overall,
    Map<String, Said> brands,
    long lexiconDigest,
    long topicsDigest,
    long digest) {

  /** {@code counted} is false for a brand's own account, which its windows leave out. */
  record Said(Label label, double score, boolean counted) {
    static Said of(JsonNode holder) {
      return new Said(
          Label.valueOf(holder.path("label").asText().toUpperCase(Locale.ROOT)),
          holder.path("score").asDouble(),
          !holder.path("own_account").asBoolean());
    }
  }

  static Result of(JsonNode event) {
    boolean deleted = event.path("deleted").asBoolean();
    Map<String, Said> brands = new LinkedHashMap<>();
    event.path("brands").forEach(said -> brands.put(said.path("brand").asText(), Said.of(said)));
    ObjectNode findings = Json.MAPPER.createObjectNode().setAll((ObjectNode) event);
    return new Result(
        new Rank(
            timeMs(event, "updated_at"),
            deleted,
            event.path("revision").asLong(),
            event.path("content_hash").asLong()),
        timeMs(event, "created_at"),
        event.path("model").asText(),
        deleted ? null : Said.of(event),
        brands,
        event.path("lexicon").hashCode(),
        event.path("topics").hashCode(),
        MurmurHash3.hash128x64(Json.bytes(findings.remove(List.of("model", "revision"))))[0]);
  }

  static long timeMs(JsonNode event, String field) {
    return Instant.parse(event.path(field).asText()).toEpochMilli();
  }

  /** How many posts this adds to the windows of each length. */
  long mentions() {
    return brands.values().stream().filter(Said::counted).count();
  }

  boolean beats(Result other) {
    return rank.compareTo(other.rank) > 0;
  }
}
