package dev.molva.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.molva.SetupException;
import dev.molva.embedded.TopicRegistry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves metrics, health checks and, once it is given one, the embedded registry. */
public final class WebServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final String INDEX = "Molva serves /metrics, /health/live and /health/ready.";

  private final HttpServer server;
  private final ExecutorService threads = Executors.newFixedThreadPool(4);
  private final PrometheusMeterRegistry meters;
  private final BooleanSupplier alive;
  private final BooleanSupplier ready;
  private volatile @Nullable RegistryApi registry;

  public WebServer(
      InetSocketAddress address,
      PrometheusMeterRegistry meters,
      BooleanSupplier alive,
      BooleanSupplier ready) {
    this.meters = meters;
    this.alive = alive;
    this.ready = ready;
    try {
      server = HttpServer.create(address, 0);
    } catch (IOException e) {
      throw new SetupException(
          "Cannot listen on %s:%d (%s). Choose another port with --http-port."
              .formatted(address.getHostString(), address.getPort(), e.getMessage()),
          e);
    }
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public void serve(TopicRegistry schemas) {
    registry = new RegistryApi(schemas);
  }

  public String url() {
    return "http://" + server.getAddress().getHostString() + ":" + server.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response;
      try {
        response = answer(exchange);
      } catch (RuntimeException e) {
        LOG.warn("A request failed", e);
        response = Response.text(500, "Failed; see the service's log");
      }
      byte[] body = response.body().getBytes(StandardCharsets.UTF_8);
      boolean head = exchange.getRequestMethod().equals("HEAD");
      exchange.getResponseHeaders().set("Content-Type", response.contentType());
      exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
      exchange.sendResponseHeaders(response.status(), head ? -1 : body.length);
      if (!head) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Response answer(HttpExchange exchange) throws IOException {
    RegistryApi api = registry;
    return switch (exchange.getRequestURI().getPath()) {
      case "/" -> Response.text(200, INDEX);
      case "/metrics" ->
          new Response(200, "text/plain; version=0.0.4; charset=utf-8", meters.scrape());
      case "/health/live" -> health(alive);
      case "/health/ready" -> health(ready);
      // While starting, 404 would tell a client that its schema does not exist.
      default ->
          api != null
              ? api.answer(exchange)
              : Response.text(ready.getAsBoolean() ? 404 : 503, INDEX);
    };
  }

  private static Response health(BooleanSupplier check) {
    return check.getAsBoolean() ? Response.text(200, "UP") : Response.text(503, "DOWN");
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
