package dev.molva.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.molva.BadRecordException;
import dev.molva.embedded.Compatibility;
import dev.molva.embedded.TopicRegistry;
import dev.molva.embedded.TopicRegistry.Entry;
import dev.molva.serde.Json;
import dev.molva.serde.RegistryClient;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.commons.lang3.EnumUtils;

/** The part of Confluent's REST API that serialisers, deserialisers and browsing tools call. */
final class RegistryApi {
  private static final int LARGEST_BODY = 256 * 1024;
  private static final Pattern SUBJECT =
      Pattern.compile("/subjects/([^/]+)(/versions(?:/([^/]+))?)?/?");
  private static final Pattern SCHEMA =
      Pattern.compile("/schemas/(?:ids|guids)/([^/]+)(/versions)?");
  private static final Pattern CHECK =
      Pattern.compile("/compatibility/subjects/([^/]+)/versions(?:/([^/]+))?/?");

  /** An empty subject is {@link TopicRegistry#GLOBAL}. */
  private static final Pattern CONFIG = Pattern.compile("/config(?:/|$)([^/]*)");

  private final TopicRegistry registry;

  RegistryApi(TopicRegistry registry) {
    this.registry = registry;
  }

  Response answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String method = exchange.getRequestMethod();
    if (method.equals("GET")) {
      return get(path);
    }
    // Only a browser sends this header, and no web page has any business here.
    if (exchange.getRequestHeaders().containsKey("Origin")) {
      return error(403, "The registry cannot be changed from a browser");
    }
    byte[] body = exchange.getRequestBody().readNBytes(LARGEST_BODY + 1);
    if (body.length > LARGEST_BODY) {
      return error(413, "A schema may be at most " + LARGEST_BODY + " bytes");
    }
    try {
      return change(method, path, body);
    } catch (BadRecordException | AvroRuntimeException | IllegalArgumentException e) {
      return error(42201, "Invalid schema: " + e.getMessage());
    }
  }

  private Response get(String path) {
    Matcher subject = SUBJECT.matcher(path);
    Matcher schema = SCHEMA.matcher(path);
    Matcher config = CONFIG.matcher(path);
    if (subject.matches() && subject.group(2) != null) {
      return subject.group(3) == null
          ? versions(subject.group(1))
          : withVersion(subject.group(1), subject.group(3), entry -> ok(describe(entry)));
    }
    if (schema.matches()) {
      return schema(schema.group(1), schema.group(2) != null);
    }
    if (path.matches("/subjects/?")) {
      return ok(registry.entries().stream().map(Entry::subject).distinct().toList());
    }
    if (config.matches()) {
      return ok(Map.of("compatibilityLevel", registry.level(config.group(1))));
    }
    return error(404, "Not found");
  }

  private Response change(String method, String path, byte[] body) {
    Matcher subject = SUBJECT.matcher(path);
    Matcher check = CHECK.matcher(path);
    Matcher config = CONFIG.matcher(path);
    if (method.equals("POST") && subject.matches() && subject.group(3) == null) {
      return subject.group(2) == null
          ? lookUp(subject.group(1), schemaIn(body))
          : register(subject.group(1), schemaIn(body));
    }
    if (method.equals("POST") && check.matches()) {
      String name = check.group(1);
      Schema schema = schemaIn(body);
      return check.group(2) == null
          ? verdict(faults(name, schema, versionsOf(name)))
          : withVersion(name, check.group(2), one -> verdict(faults(name, schema, List.of(one))));
    }
    if (method.equals("PUT") && config.matches()) {
      String name = Json.parse(body).path("compatibility").asText();
      Compatibility level = EnumUtils.getEnumIgnoreCase(Compatibility.class, name);
      if (level == null) {
        return error(42203, "The level must be one of " + List.of(Compatibility.values()));
      }
      registry.setLevel(config.group(1), level);
      return ok(Map.of("compatibility", level));
    }
    if (method.equals("DELETE") && config.matches()) {
      Compatibility level = registry.level(config.group(1));
      registry.setLevel(config.group(1), null);
      return ok(Map.of("compatibilityLevel", level));
    }
    return error(405, "The embedded registry deletes nothing, and has no such call");
  }

  private static Schema schemaIn(byte[] body) {
    JsonNode request = Json.parse(body);
    if (!request.path("schemaType").asText("AVRO").equals("AVRO")
        || !request.path("references").isEmpty()) {
      throw new IllegalArgumentException("the embedded registry holds only self-contained Avro");
    }
    return new Schema.Parser().parse(request.path("schema").asText());
  }

  private Response lookUp(String subject, Schema schema) {
    return registry
        .find(subject, schema)
        .map(entry -> ok(describe(entry)))
        .orElseGet(() -> error(versionsOf(subject).isEmpty() ? 40401 : 40403, "Not found"));
  }

  private synchronized Response register(String subject, Schema schema) {
    List<String> faults =
        registry.find(subject, schema).isPresent()
            ? List.of()
            : faults(subject, schema, versionsOf(subject));
    return faults.isEmpty()
        ? ok(describe(registry.register(subject, schema)))
        : error(409, "The schema is incompatible with an earlier one of its subject: " + faults);
  }

  private List<String> faults(String subject, Schema schema, List<Entry> earlier) {
    return registry
        .level(subject)
        .faults(schema, earlier.stream().map(e -> new Schema.Parser().parse(e.schema())).toList());
  }

  private static Response verdict(List<String> faults) {
    return ok(Map.of("is_compatible", faults.isEmpty(), "messages", faults));
  }

  private Response versions(String subject) {
    return withVersion(
        subject, "latest", last -> ok(IntStream.rangeClosed(1, last.version()).toArray()));
  }

  private Response withVersion(String subject, String version, Function<Entry, Response> answer) {
    List<Entry> versions = versionsOf(subject);
    if (versions.isEmpty()) {
      return error(40401, "Subject not found");
    }
    String number = version.replaceFirst("^(latest|-1)$", String.valueOf(versions.size()));
    return versions.stream()
        .filter(entry -> String.valueOf(entry.version()).equals(number))
        .findFirst()
        .map(answer)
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
