package dev.molva.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Json;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;

/** Plain HTTP/1.0 to a test's own server, with any path and any headers, Host among them. */
public record Wire(String url) {
  /** {@code text} is all of the answer, with its headers. */
  public record Answer(int status, String text) {
    public String body() {
      return text.substring(text.indexOf("\r\n\r\n") + 4);
    }

    public JsonNode json() {
      return Json.parse(body().getBytes(UTF_8));
    }
  }

  public Answer get(String path, String... headers) throws IOException {
    return send("GET " + path, "", headers);
  }

  public Answer post(String path, String body, String... headers) throws IOException {
    return send("POST " + path, body, headers);
  }

  /** Of two headers with one name, the server heeds the first. */
  private Answer send(String call, String body, String... headers) throws IOException {
    URI server = URI.create(url);
    StringBuilder request = new StringBuilder(call + " HTTP/1.0\r\n");
    for (String header : headers) {
      request.append(header).append("\r\n");
    }
    request.append("Host: " + server.getAuthority() + "\r\nContent-Type: application/json\r\n");
    request.append("Content-Length: " + body.getBytes(UTF_8).length + "\r\n\r\n" + body);
    try (Socket socket = new Socket(server.getHost(), server.getPort())) {
      socket.getOutputStream().write(request.toString().getBytes(UTF_8));
      String text = new String(socket.getInputStream().readAllBytes(), UTF_8);
      return new Answer(Integer.parseInt(text.substring(9, 12)), text);
    }
  }
}
