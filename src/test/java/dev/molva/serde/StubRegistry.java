package dev.molva.serde;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLParameters;
import org.apache.avro.Schema;

/** A registry over HTTP that can be made to fail. */
public final class StubRegistry implements AutoCloseable {
  /** Method, path and authorisation of each request. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final MemoryRegistry schemas = new MemoryRegistry();
  private final Map<String, Map<String, ?>> answers = new ConcurrentHashMap<>();
  private final HttpServer server;
  private volatile int status = 200;
  private volatile String authorization;

  public StubRegistry() throws IOException {
    this(HttpServer.create());
  }

  private StubRegistry(HttpServer server) throws IOException {
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  /** If {@code mutual}, a client must show the certificate too. */
  public static StubRegistry withTls(Certificate certificate, boolean mutual) throws IOException {
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(
        new HttpsConfigurator(certificate.context()) {
          @Override
          public void configure(HttpsParameters parameters) {
            SSLParameters tls = getSSLContext().getDefaultSSLParameters();
            tls.setNeedClientAuth(mutual);
            parameters.setSSLParameters(tls);
          }
        });
    return new StubRegistry(server);
  }

  public String url() {
    String scheme = server instanceof HttpsServer ? "https" : "http";
    return scheme + "://127.0.0.1:" + server.getAddress().getPort();
  }

  public void answerWith(int status) {
    this.status = status;
  }

  /** Refuses any other Authorization header, and tactlessly repeats it. */
  public void require(String authorization) {
    this.authorization = authorization;
  }

  void put(String path, Map<String, ?> answer) {
    answers.put(path, answer);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String given = exchange.getRequestHeaders().getFirst("Authorization");
    requests.add(exchange.getRequestMethod() + " " + path + " " + given);
    if (status != 200) {
      reply(exchange, status, Map.of("message", "no"));
    } else if (authorization != null && !authorization.equals(given)) {
      reply(exchange, 401, Map.of("message", "not " + given));
    } else if (answers.containsKey(path)) {
      reply(exchange, 200, answers.get(path));
    } else if (path.equals("/subjects")) {
      reply(exchange, 200, List.of());
    } else if (path.startsWith("/subjects/")) {
      String text = Json.parse(exchange.getRequestBody().readAllBytes()).get("schema").asText();
      reply(exchange, 200, Map.of("id", schemas.idOf(path, new Schema.Parser().parse(text))));
    } else if (path.matches("/schemas/ids/\\d+")) {
      Optional<String> text = schemas.schema(Integer.parseInt(path.replaceAll("\\D", "")));
      reply(
          exchange,
          text.isPresent() ? 200 : 404,
          text.isPresent() ? Map.of("schema", text.get()) : Map.of("error_code", 40403));
    } else {
      // As a registry from before GUIDs does.
      reply(exchange, path.contains("guids") ? 404 : 400, "no such path");
    }
  }

  private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, 0);
      exchange.getResponseBody().write(Json.MAPPER.writeValueAsString(body).getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
