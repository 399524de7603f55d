package dev.molva.alert;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A chat's incoming webhook. Its URL is a secret, so no message of a failure is logged. */
public final class Webhook {
  private static final Logger LOG = LoggerFactory.getLogger(Webhook.class);
  private static final int TIMEOUT_SECONDS = 10;

  enum Outcome {
    SENT,
    /** It may work another time. */
    FAILED,
    /** It never will. */
    DROPPED
  }

  private final HttpRequest.Builder request;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /**
   * Sends nothing yet.
   *
   * @throws IllegalArgumentException if it is no http or https URL; the message quotes it
   */
  public Webhook(String url) {
    request = HttpRequest.newBuilder(URI.create(url)).header("Content-Type", "application/json");
  }

  Outcome send(JsonNode alert) throws InterruptedException {
    byte[] body = Json.bytes(ChatMessage.of(alert));
    CompletableFuture<HttpResponse<Void>> response =
        client.sendAsync(
            request.copy().POST(HttpRequest.BodyPublishers.ofByteArray(body)).build(),
            HttpResponse.BodyHandlers.discarding());
    try {
      int status = response.get(TIMEOUT_SECONDS, TimeUnit.SECONDS).statusCode();
      if (status / 100 == 2) {
        return Outcome.SENT;
      }
      LOG.warn("The alerts webhook answered {}", status);
      return status >= 500 || status == 408 || status == 429 ? Outcome.FAILED : Outcome.DROPPED;
    } catch (ExecutionException | TimeoutException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      LOG.warn("The alerts webhook failed: {}", cause.getClass().getSimpleName());
      return Outcome.FAILED;
    } finally {
      response.cancel(true);
    }
  }
}
