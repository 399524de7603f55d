package dev.molva.web;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.molva.SetupException;
import dev.molva.brand.Catalogue;
import dev.molva.dashboard.Dashboard;
import dev.molva.dashboard.Trial;
import dev.molva.embedded.TopicRegistry;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves metrics, health checks and, once given them, the dashboard and the embedded registry. */
public final class WebServer implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
  private static final String INDEX = "Molva serves /metrics, /health/live and /health/ready.";
  private static final int THREADS = 32;
  private static final int DOWNLOADS = 4;

  static {
    // Otherwise an answer's last packet waits 40 ms for the one before it to be acknowledged.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    // In seconds. Otherwise a client that stalls keeps its thread for good.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "3600");
  }

  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS, BasicThreadFactory.builder().namingPattern("molva-http-%d").build());
  private final Semaphore downloads = new Semaphore(DOWNLOADS);
  private final Access access;
  private final PrometheusMeterRegistry meters;
  private final BooleanSupplier alive;
  private final BooleanSupplier ready;
  private volatile @Nullable RegistryApi registry;
  private volatile @Nullable DashboardApi dashboard;
  private volatile boolean hasPage;

  /** {@code token} may be empty only for a loopback address. */
  public WebServer(
      InetSocketAddress address,
      String token,
      PrometheusMeterRegistry meters,
      BooleanSupplier alive,
      BooleanSupplier ready) {
    this.access = new Access(address, token);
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

  /** The page can be opened from now on, and waits until there is a dashboard behind it. */
  public void servePage() {
    hasPage = true;
  }

  public void serve(Dashboard figures, Trial trial, Catalogue catalogue) {
    dashboard = new DashboardApi(figures, trial, catalogue.listings(), access);
  }

  public String url() {
    String host = server.getAddress().getHostString();
    return "http://%s:%s"
        .formatted(host.contains(":") ? "[" + host + "]" : host, server.getAddress().getPort());
  }

  /** A download can take minutes, so few run at once, and health checks always find a thread. */
  private void handle(HttpExchange exchange) throws IOException {
    if (!exchange.getRequestURI().getPath().endsWith(".csv")) {
      send(exchange, answer(exchange));
    } else if (downloads.tryAcquire()) {
      try {
        send(exchange, answer(exchange));
      } finally {
        downloads.release();
      }
    } else {
      send(exchange, Response.text(503, "Too many downloads at once; try again soon"));
    }
  }

  private Response answer(HttpExchange exchange) throws IOException {
    try {
      return route(exchange, exchange.getRequestURI().getPath());
    } catch (Refusal e) {
      return e.response();
    } catch (RuntimeException e) {
      LOG.warn("A request failed", e);
      return Response.text(500, "Failed; see the service's log");
    }
  }

  private Response route(HttpExchange exchange, String path) throws IOException {
    if (path.equals("/health/live") || path.equals("/health/ready")) {
      boolean up = (path.endsWith("live") ? alive : ready).getAsBoolean();
      return up ? Response.text(200, "UP") : Response.text(503, "DOWN");
    }
    if (hasPage && path.equals("/")) {
      return Page.index(access.admits(exchange) ? 200 : Access.challenge(exchange));
    }
    if (hasPage && path.startsWith(Page.PREFIX)) {
      return Page.file(path);
    }
    if (hasPage && path.startsWith(DashboardApi.PREFIX)) {
      DashboardApi api = dashboard;
      return api == null ? Response.text(503, "Molva is starting") : api.answer(exchange);
    }
    access.requireToken(exchange);
    RegistryApi api = registry;
    return switch (path) {
      case "/" -> Response.text(200, INDEX);
      case "/metrics" ->
          new Response(200, "text/plain; version=0.0.4; charset=utf-8", meters.scrape());
      // While starting, 404 would tell a client that its schema does not exist.
      default ->
          api != null
              ? api.answer(exchange)
              : Response.text(ready.getAsBoolean() ? 404 : 503, INDEX);
    };
  }

  /** If the body fails, the connection is dropped, so that half a file never looks whole. */
  private static void send(HttpExchange exchange, Response response) throws IOException {
    Headers headers = exchange.getResponseHeaders();
    headers.set("Content-Type", response.contentType());
    headers.set("Content-Security-Policy", Page.POLICY);
    headers.set("X-Content-Type-Options", "nosniff");
    headers.set("Referrer-Policy", "same-origin");
    headers.set("Cache-Control", "no-store");
    boolean head = exchange.getRequestMethod().equals("HEAD");
    exchange.sendResponseHeaders(response.status(), head ? -1 : 0);
    if (!head) {
      Writer out =
          new BufferedWriter(
              new OutputStreamWriter(exchange.getResponseBody(), StandardCharsets.UTF_8));
      try {
        response.body().writeTo(out);
      } catch (RuntimeException e) {
        LOG.warn("An answer broke off", e);
        throw e;
      }
      out.flush();
    }
    exchange.close();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
