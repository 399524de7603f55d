package dev.molva.serde;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Undoes what is peculiar to the two versions of Twitter's API. */
final class Tweets {
  private static final String[] ENTITIES = {"&lt;", "&gt;", "&amp;"};
  private static final String[] CHARACTERS = {"<", ">", "&"};
  private static final List<JsonPointer> TEXTS =
      Stream.of("/extended_tweet/full_text", "/note_tweet/text", "/full_text", "/text")
          .map(JsonPointer::compile)
          .toList();

  private Tweets() {}

  /** A tweet with its whole text under {@code text}. Any other record is returned as it is. */
  static JsonNode flatten(JsonNode record) {
    if (record.has("id_str") || record.has("edit_history_tweet_ids")) {
      return flatten(record, record.path("includes"));
    }
    if (record.has("text")) {
      return record;
    }
    if (record.path("data").has("text")) {
      return flatten(record.path("data"), record.path("includes"));
    }
    JsonNode deleted = record.path("delete").path("status").path("id_str");
    return deleted.isTextual()
        ? Json.MAPPER.createObjectNode().put("deleted", true).set("id", deleted)
        : record;
  }

  private static JsonNode flatten(JsonNode tweet, JsonNode includes) {
    ObjectNode flat = Json.MAPPER.createObjectNode().setAll((ObjectNode) tweet);
    if (tweet.hasNonNull("id_str")) {
      // The number beside it has often been through a double.
      flat.set("id", tweet.get("id_str"));
    }
    String source = tweet.path("source").asText();
    if (source.startsWith("<a ") || source.startsWith("Twitter ")) {
      // That is the app that the author used.
      flat.remove("source");
    }
    JsonNode author = withId(includes.path("users"), tweet.path("author_id"));
    if (author.isObject()) {
      flat.set("author", author);
    }
    JsonNode original = tweet.path("retweeted_status");
    for (JsonNode reference : tweet.path("referenced_tweets")) {
      if (reference.path("type").asText().equals("retweeted")) {
        flat.put("retweet", true);
        original = withId(includes.path("tweets"), reference.path("id"));
      }
    }
    if (original.isObject()) {
      flat.put("retweet", true);
    }
    String text = text(tweet).textValue();
    if (text != null) {
      int colon = text.indexOf(": ");
      if (text.startsWith("RT @") && colon > 0 && text(original).isTextual()) {
        // A retweet's own text is cut short.
        text = text.substring(0, colon + 2) + text(original).asText();
      }
      flat.put("text", StringUtils.replaceEach(text, ENTITIES, CHARACTERS));
    }
    return flat;
  }

  private static JsonNode text(JsonNode tweet) {
    return TEXTS.stream()
        .map(tweet::at)
        .filter(JsonNode::isTextual)
        .findFirst()
        .orElse(tweet.path("text"));
  }

  private static JsonNode withId(JsonNode list, JsonNode id) {
    for (JsonNode item : list) {
      if (id.equals(item.get("id"))) {
        return item;
      }
    }
    return list.path(-1);
  }
}
