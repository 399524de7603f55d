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
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.NetworkException;
import org.jspecify.annotations.Nullable;

/** A client for Confluent's REST API, configured by Confluent's property names. */
public final class RegistryClient implements SchemaRegistry {
  public static final String URL = "schema.registry.url";
  public static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

  private static final String AUTO_REGISTER = "auto.register.schemas";
  private static final String USER_INFO = "basic.auth.user.info";
  private static final String TOKEN = "bearer.auth.token";
  private static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** The two {@code credentials.source} keys are accepted; the credentials given decide. */
  public static final Set<String> KEYS =
      Set.of(
          URL,
          AUTO_REGISTER,
          USER_INFO,
          TOKEN,
          "basic.auth.credentials.source",
          "bearer.auth.credentials.source");

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();

  /** Without any user and password, so that they can be logged. */
  private final List<String> servers = new ArrayList<>();

  private final boolean autoRegister;
  private final @Nullable String authorization;

  public RegistryClient(Map<String, String> properties) {
    String userInfo = properties.get(USER_INFO);
    for (String url : properties.getOrDefault(URL, "").split(",", -1)) {
      String server = url.strip().replaceFirst("//[^/]*@", "//").replaceFirst("/+$", "");
      if (!server.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~%-]*)?")) {
        throw new SetupException(URL + " must be one or more URLs such as http://registry:8081");
      }
      servers.add(server);
      userInfo = userInfo == null ? URI.create(url.strip()).getUserInfo() : userInfo;
    }
    autoRegister = Boolean.parseBoolean(properties.getOrDefault(AUTO_REGISTER, "true"));
    if (userInfo != null) {
      authorization =
          "Basic " + Base64.getEncoder().encodeToString(userInfo.getBytes(StandardCharsets.UTF_8));
    } else {
      authorization = properties.containsKey(TOKEN) ? "Bearer " + properties.get(TOKEN) : null;
    }
  }

  @Override
  public int idOf(String subject, Schema schema) {
    String path =
        "/subjects/"
            + URLEncoder.encode(subject, StandardCharsets.UTF_8)
            + (autoRegister ? "/versions" : "");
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
    return call("/schemas/ids/" + id, null).map(answer -> answer.path("schema").asText());
  }

  @Override
  public Optional<String> schema(UUID guid) {
    return call("/schemas/guids/" + guid, null).map(answer -> answer.path("schema").asText());
  }

  /** Asks each server in turn until one answers. Empty if the answer is "not found". */
  private Optional<JsonNode> call(String path, @Nullable String post) {
    String trouble = "";
    for (String server : servers) {
      try {
        HttpResponse<String> response =
            http.send(request(server + path, post), HttpResponse.BodyHandlers.ofString());
        int status = response.statusCode();
        if (status == 200) {
          return Optional.of(Json.MAPPER.readTree(response.body()));
        }
        // A 404 that is not the registry's own comes from a proxy, and says nothing of the schema.
        if (status == 404 && response.body().contains("error_code")) {
          return Optional.empty();
        }
        if (status < 500 && status != 404 && status != 408 && status != 429) {
          throw new SetupException(
              "The schema registry refused %s with %d: %.300s"
                  .formatted(server + path, status, response.body()));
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
