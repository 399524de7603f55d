package dev.molva.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.molva.BadRecordException;
import dev.molva.embedded.TopicRegistry;
import dev.molva.embedded.TopicRegistry.Entry;
import dev.molva.serde.Json;
import dev.molva.serde.RegistryClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;

/** The part of Confluent's REST API that serialisers, deserialisers and browsing tools call. */
final class RegistryApi {
  private static final int LARGEST_BODY = 256 * 1024;
  private static final Pattern SUBJECT =
      Pattern.compile("/subjects/([^/]+)(/versions(?:/([^/]+))?)?/?");
  private static final Pattern SCHEMA =
      Pattern.compile("/schemas/(?:ids|guids)/([^/]+)(/versions)?");

  private final TopicRegistry registry;

  RegistryApi(TopicRegistry registry) {
    this.registry = registry;
  }

  Response answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    Matcher subject = SUBJECT.matcher(path);
    Matcher schema = SCHEMA.matcher(path);
    if (exchange.getRequestMethod().equals("POST")
        && subject.matches()
        && subject.group(3) == null) {
      return post(exchange, subject.group(1), subject.group(2) != null);
    }
    if (!exchange.getRequestMethod().equals("GET")) {
      return error(405, "The embedded registry only registers and reads schemas");
    }
    if (subject.matches() && subject.group(2) != null) {
      return versions(subject.group(1), Optional.ofNullable(subject.group(3)));
    }
    if (schema.matches()) {
      return schema(schema.group(1), schema.group(2) != null);
    }
    if (path.matches("/subjects/?")) {
      return ok(registry.entries().stream().map(Entry::subject).distinct().toList());
    }
    if (path.matches("/config(/[^/]*)?")) {
      return ok(Map.of("compatibilityLevel", "NONE"));
    }
    return error(404, "Not found");
  }

  private Response post(HttpExchange exchange, String subject, boolean register)
      throws IOException {
    // Only a browser sends this header, and no web page has any business here.
    if (exchange.getRequestHeaders().containsKey("Origin")) {
      return error(403, "Schemas cannot be sent from a browser");
    }
    byte[] body = exchange.getRequestBody().readNBytes(LARGEST_BODY + 1);
    if (body.length > LARGEST_BODY) {
      return error(413, "A schema may be at most " + LARGEST_BODY + " bytes");
    }
    try {
      JsonNode request = Json.parse(body);
      if (!request.path("schemaType").asText("AVRO").equals("AVRO")) {
        return error(42201, "The embedded registry holds only Avro schemas");
      }
      Schema schema = new Schema.Parser().parse(request.path("schema").asText());
      if (register) {
        return ok(describe(registry.register(subject, schema)));
      }
      return registry
          .find(subject, schema)
          .map(entry -> ok(describe(entry)))
          .orElseGet(() -> error(versionsOf(subject).isEmpty() ? 40401 : 40403, "Not found"));
    } catch (BadRecordException | AvroRuntimeException | IllegalArgumentException e) {
      return error(42201, "Invalid schema: " + e.getMessage());
    }
  }

  private Response versions(String subject, Optional<String> version) {
    List<Entry> versions = versionsOf(subject);
    if (versions.isEmpty()) {
      return error(40401, "Subject not found");
    }
    if (version.isEmpty()) {
      return ok(versions.stream().map(Entry::version).toList());
    }
    String number = version.get().replaceFirst("^(latest|-1)$", String.valueOf(versions.size()));
    return versions.stream()
        .filter(entry -> String.valueOf(entry.version()).equals(number))
        .findFirst()
        .map(entry -> ok(describe(entry)))
        .orElseGet(() -> error(40402, "Version not found"));
  }

  private Response schema(String id, boolean versions) {
    List<Entry> uses =
        matching(e -> String.valueOf(e.id()).equals(id) || e.guid().toString().equals(id));
    if (uses.isEmpty()) {
      return error(40403, "Schema not found");
    }
    return versions
        ? ok(
            uses.stream().map(e -> Map.of("subject", e.subject(), "version", e.version())).toList())
        : ok(describe(uses.get(0)));
  }

  private List<Entry> versionsOf(String subject) {
    return matching(entry -> entry.subject().equals(subject));
  }

  private List<Entry> matching(Predicate<Entry> wanted) {
    return registry.entries().stream().filter(wanted).toList();
  }

  private static Map<String, Object> describe(Entry entry) {
    return Map.of(
        "subject", entry.subject(),
        "version", entry.version(),
        "id", entry.id(),
        "guid", entry.guid().toString(),
        "schema", entry.schema());
  }

  private static Response ok(Object body) {
    return json(200, body);
  }

  /** A five-digit code starts with its HTTP status. */
  private static Response error(int code, String message) {
    return json(code > 999 ? code / 100 : code, Map.of("error_code", code, "message", message));
  }

  private static Response json(int status, Object body) {
    return new Response(
        status, RegistryClient.MEDIA_TYPE, Json.MAPPER.valueToTree(body).toString());
  }
}
