package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Json;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/**
 * Results, as UTF-8 whatever the locale. Unlike {@code System.out} it reports a full disk or a
 * closed pipe, so that a command never seems to have written what it has not.
 */
final class Stdout implements AutoCloseable {
  private final OutputStream out =
      new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16);

  static final class Failure extends RuntimeException {
    private Failure(IOException cause) {
      super("Cannot write the output: " + cause.getMessage(), cause);
    }

    /** The reader has seen enough, as {@code head} does. */
    boolean isBrokenPipe() {
      return String.valueOf(getMessage()).contains("Broken pipe");
    }
  }

  void line(String text) {
    line(text.getBytes(StandardCharsets.UTF_8));
  }

  void line(JsonNode json) {
    line(Json.bytes(json));
  }

  private void line(byte[] bytes) {
    try {
      out.write(bytes);
      out.write('\n');
    } catch (IOException e) {
      throw new Failure(e);
    }
  }

  void flush() {
    try {
      out.flush();
    } catch (IOException e) {
      throw new Failure(e);
    }
  }

  @Override
  public void close() {
    flush();
  }
}
