package dev.molva.feed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/** The messages of a chat that Telegram Desktop has exported. */
final class Telegram {
  private Telegram() {}

  static boolean isMessage(JsonNode item) {
    String type = item.path("type").asText();
    return (type.equals("message") || type.equals("service"))
        && item.has("date")
        && item.has("text");
  }

  /** Empty for a service message, or for a picture with no caption. */
  static Optional<JsonNode> post(JsonNode chat, JsonNode message) {
    String text = text(message.path("text"));
    if (text.isBlank() || message.path("type").asText().equals("service")) {
      return Optional.empty();
    }
    ObjectNode post = ((ObjectNode) message).objectNode().setAll((ObjectNode) message);
    // Every chat numbers its messages from 1.
    post.put("source", "telegram/" + chat.path("id").asText(chat.path("name").asText()));
    post.put("text", text).put("retweet", message.has("forwarded_from"));
    post.set("author", message.get("from"));
    post.set("created_at", time(message, "date"));
    // So that an older export never undoes an edit.
    post.set("updated_at", time(message, message.has("edited") ? "edited" : "date"));
    return Optional.of(post);
  }

  /** The plain field is in the zone of whoever made the export. */
  private static JsonNode time(JsonNode message, String field) {
    return message.path(message.has(field + "_unixtime") ? field + "_unixtime" : field);
  }

  private static String text(JsonNode pieces) {
    StringBuilder text = new StringBuilder(pieces.asText(""));
    for (JsonNode piece : pieces) {
      text.append((piece.isObject() ? piece.path("text") : piece).asText(""));
    }
    return text.toString();
  }
}
