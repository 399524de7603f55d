package dev.molva.dashboard;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.serde.Json;
import java.util.List;

/**
 * A scored event cut down to what the page shows. It always has {@code text}, {@code brands},
 * {@code topics} and {@code terms}, each term being its start, its end and its value.
 */
final class Card {
  /** In code points. This bounds a page of posts, and fits a spreadsheet's cell. */
  static final int LONGEST_TEXT = 10_000;

  private static final List<String> POST_FIELDS =
      List.of("created_at", "source", "author", "url", "rating", "reach", "label", "score");
  private static final List<String> BRAND_FIELDS = List.of("brand", "label", "score");

  private Card() {}

  static ObjectNode of(JsonNode event) {
    ObjectNode card = copy(event, POST_FIELDS, "retweet").put("text", cut(event.path("text")));
    ArrayNode brands = card.putArray("brands");
    event.path("brands").forEach(brand -> brands.add(copy(brand, BRAND_FIELDS, "own_account")));
    event.path("topics").forEach(card.putArray("topics")::add);
    ArrayNode terms = card.putArray("terms");
    for (JsonNode term : event.path("lexicon").path("terms")) {
      if (term.path("end").asInt() <= LONGEST_TEXT) {
        terms.addArray().add(term.get("start")).add(term.get("end")).add(term.get("value"));
      }
    }
    return card;
  }

  private static ObjectNode copy(JsonNode from, List<String> fields, String flag) {
    ObjectNode to = Json.MAPPER.createObjectNode();
    for (String field : fields) {
      if (from.hasNonNull(field)) {
        to.set(field, from.get(field));
      }
    }
    return from.path(flag).asBoolean() ? to.put(flag, true) : to;
  }

  private static String cut(JsonNode node) {
    String text = node.asText();
    return text.length() > LONGEST_TEXT && text.codePointCount(0, text.length()) > LONGEST_TEXT
        ? text.substring(0, text.offsetByCodePoints(0, LONGEST_TEXT)) + "…"
        : text;
  }
}
