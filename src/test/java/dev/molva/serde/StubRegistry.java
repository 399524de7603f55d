package dev.molva.serde;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;

/** A registry over HTTP that can be made to fail. */
public final class StubRegistry implements AutoCloseable {
  /** Method, path and authorisation of each request. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final MemoryRegistry schemas = new MemoryRegistry();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private volatile int status = 200;

  public StubRegistry() throws IOException {
    server.createContext("/", this::answer);
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  public void answerWith(int status) {
    this.status = status;
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requests.add(
        exchange.getRequestMethod()
            + " "
            + path
            + " "
            + exchange.getRequestHeaders().getFirst("Authorization"));
    Map<String, ?> body;
    if (status != 200) {
      body = Map.of("message", "no");
    } else if (path.startsWith("/subjects/")) {
      String text = Json.parse(exchange.getRequestBody().readAllBytes()).get("schema").asText();
      body = Map.of("id", schemas.idOf(path, new Schema.Parser().parse(text)));
    } else {
      body =
          schemas
              .schema(Integer.parseInt(path.replaceAll("\\D", "")))
              .<Map<String, ?>>map(text -> Map.of("schema", text))
              .orElse(Map.of("error_code", 40403));
    }
    try (exchange) {
      exchange.sendResponseHeaders(body.containsKey("error_code") ? 404 : status, 0);
      exchange.getResponseBody().write(Json.MAPPER.writeValueAsString(body).getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
