package dev.molva.serde;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.SetupException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.NetworkException;
import org.jspecify.annotations.Nullable;

/** A client for Confluent's REST API, configured by Confluent's property names. */
public final class RegistryClient implements SchemaRegistry {
  public static final String URL = "schema.registry.url";
  public static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

  private static final String AUTO_REGISTER = "auto.register.schemas";
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Pattern SERVER =
      Pattern.compile(
          "(https?://)(?:(.*)@)?((?:[A-Za-z0-9.-]+|\\[[\\p{XDigit}:]+])(?::\\d{1,5})?(?:/[\\w./~%-]*?)?)/*");
  private static final int MOST_REFERENCES = 100;

  public static final Set<String> KEYS =
      Stream.concat(Stream.of(URL, AUTO_REGISTER), RegistryAccess.KEYS.stream())
          .collect(Collectors.toUnmodifiableSet());

  private final HttpClient http;

  /** Without any user and password, so that they can be logged. */
  private final List<String> servers = new ArrayList<>();

  private final boolean autoRegister;
  private final @Nullable String authorization;

  public RegistryClient(Map<String, String> properties) {
    String userInfo = null;
    for (String url : properties.getOrDefault(URL, "").split(",", -1)) {
      Matcher server = SERVER.matcher(url.strip());
      if (!server.matches()) {
        throw new SetupException(URL + " must be one or more URLs such as http://registry:8081");
      }
      servers.add(server.group(1) + server.group(3).replaceFirst("/$", ""));
      userInfo = userInfo == null ? server.group(2) : userInfo;
    }
    autoRegister = Boolean.parseBoolean(properties.getOrDefault(AUTO_REGISTER, "true"));
    RegistryAccess access = new RegistryAccess(properties);
    authorization = access.authorization(userInfo);
    HttpClient.Builder client =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT);
    access.tls().ifPresent(client::sslContext);
    http = client.build();
  }

  @Override
  public int idOf(String subject, Schema schema) {
    String path = path(subject) + (autoRegister ? "/versions" : "");
    String body = Json.MAPPER.createObjectNode().put("schema", schema.toString()).toString();
    return call(path, body)
        .map(answer -> answer.required("id").asInt())
        .orElseThrow(
            () ->
                new SetupException(
                    "The schema registry lacks schemas/%s.avsc under the subject %s"
                        .formatted(schema.getName(), subject)));
  }

  @Override
  public Optional<String> schema(int id) {
    return call("/schemas/ids/" + id, null).map(this::selfContained);
  }

  @Override
  public Optional<String> schema(UUID guid) {
    return call("/schemas/guids/" + guid, null).map(this::selfContained);
  }

  private static String path(String subject) {
    return "/subjects/" + URLEncoder.encode(subject, StandardCharsets.UTF_8).replace("+", "%20");
  }

  /** With the types that it refers to written in; or as it is, if it is not Avro. */
  private String selfContained(JsonNode answer) {
    try {
      return answer.path("references").isEmpty()
          ? answer.path("schema").asText()
          : parse(answer, new Schema.Parser(), new HashSet<>()).toString();
    } catch (AvroRuntimeException e) {
      return answer.path("schema").asText();
    }
  }

  private Schema parse(JsonNode answer, Schema.Parser parser, Set<String> seen) {
    for (JsonNode reference : answer.path("references")) {
      String path =
          path(reference.path("subject").asText())
              + "/versions/"
              + reference.path("version").asInt()
              + "?deleted=true";
      if (seen.size() < MOST_REFERENCES && seen.add(path)) {
        call(path, null).ifPresent(inner -> parse(inner, parser, seen));
      }
    }
    return parser.parse(answer.path("schema").asText());
  }

  /** Asks each server in turn until one answers. Empty if the answer is "not found". */
  private Optional<JsonNode> call(String path, @Nullable String post) {
    String trouble = "";
    for (String server : servers) {
      try {
        HttpResponse<String> response = send(server + path, post);
        int status = response.statusCode();
        if (status == 200) {
          return Optional.of(Json.MAPPER.readTree(response.body()));
        }
        if (isNotFound(server, response, post == null)) {
          return Optional.empty();
        }
        if (status < 500 && status != 404 && status != 408 && status != 429) {
          // A gateway may answer bad credentials by repeating them.
          String detail =
              status == 401 || status == 403 ? "check its credentials" : response.body();
          throw new SetupException(
              "The schema registry refused %s with %d: %.300s"
                  .formatted(server + path, status, detail));
        }
        trouble = server + " answered " + status;
      } catch (IOException e) {
        trouble = server + ": " + e;
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      }
    }
    throw new NetworkException("The schema registry is unavailable: " + trouble);
  }

  /**
   * A damaged record can ask for any id or GUID, which a registry may call a bad request or not
   * know the path of. But a bare 404 may also be a proxy's while the registry is down, and says
   * nothing of the schema unless the registry answers another question.
   */
  private boolean isNotFound(String server, HttpResponse<String> response, boolean lookup)
      throws IOException, InterruptedException {
    int status = response.statusCode();
    if (status == 404 && response.body().contains("error_code")) {
      return true;
    }
    return lookup
        && (status == 400 || status == 404 || status == 422)
        && send(server + "/subjects", null).statusCode() == 200;
  }

  private HttpResponse<String> send(String url, @Nullable String post)
      throws IOException, InterruptedException {
    return http.send(request(url, post), HttpResponse.BodyHandlers.ofString());
  }

  private HttpRequest request(String url, @Nullable String post) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url)).timeout(TIMEOUT).header("Accept", MEDIA_TYPE);
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    if (post != null) {
      request.header("Content-Type", MEDIA_TYPE).POST(HttpRequest.BodyPublishers.ofString(post));
    }
    return request.build();
  }
}
