package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs {@code ./molva} as a user does, with the same options after every command. */
record Launcher(Path folder, List<String> options) {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  record Result(int status, String out, String err) {
    List<JsonNode> events() {
      return out.lines().map(line -> Json.parse(line.getBytes(UTF_8))).toList();
    }
  }

  ProcessBuilder command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(Path.of("molva").toAbsolutePath().toString()));
    command.addAll(List.of(arguments));
    command.addAll(options);
    return new ProcessBuilder(command).directory(folder.toFile());
  }

  Result run(String... arguments) {
    return run(command(arguments));
  }

  Result run(ProcessBuilder command) {
    try {
      Path err = Files.createTempFile(folder, "stderr", ".txt");
      Process process = command.redirectError(err.toFile()).start();
      process.getOutputStream().close();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      return new Result(process.onExit().join().exitValue(), out, Files.readString(err));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static HttpResponse<String> get(String url) {
    return HTTP.sendAsync(
            HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.ofString())
        .join();
  }
}
