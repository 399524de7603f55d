package dev.molva.alert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** An alert as the body that Slack's and Mattermost's incoming webhooks take. */
final class ChatMessage {
  private static final Pattern BLANKS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Z}]+");
  private static final Pattern LINK_JOINT =
      Pattern.compile(":(?=//|\\p{L})|(?<=[\\p{L}\\p{N}])\\.(?=\\p{L})");

  private ChatMessage() {}

  /** {@code alert} is a record of the alerts topic. */
  static JsonNode of(JsonNode alert) {
    Duration span =
        Duration.between(
            Instant.parse(alert.path("start").asText()), Instant.parse(alert.path("end").asText()));
    StringJoiner text = new StringJoiner("\n");
    text.add(
        String.format(
            Locale.ROOT,
            "Negative posts about %s are spiking: %d in %d min, where %.1f is usual.",
            literal(alert.path("brand")),
            alert.path("negative").asLong(),
            Math.max(1, span.plusSeconds(30).toMinutes()),
            alert.path("expected").asDouble()));
    StringJoiner topics = new StringJoiner(", ", "Topics: ", "");
    alert.path("topics").forEach(topic -> topics.add(literal(topic)));
    if (!alert.path("topics").isEmpty()) {
      text.add(topics.toString());
    }
    alert.path("examples").forEach(example -> text.add("• " + literal(example.path("text"))));
    return Json.MAPPER
        .createObjectNode()
        .put("text", text.toString())
        .put("unfurl_links", false)
        .put("unfurl_media", false);
  }

  /**
   * One line of code, which is not formatted. The two chats have no escapes in common, and find
   * mentions or links even there, so the characters that make those give way to look-alikes.
   */
  private static String literal(JsonNode text) {
    String line = BLANKS.matcher(text.asText()).replaceAll(" ").strip();
    String harmless = StringUtils.replaceChars(line, "`<>&@", "'‹›＆＠");
    return "`"
        + StringUtils.defaultIfEmpty(LINK_JOINT.matcher(harmless).replaceAll("[$0]"), " ")
        + "`";
  }
}
