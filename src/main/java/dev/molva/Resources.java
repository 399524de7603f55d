package dev.molva;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.IOUtils;

/** Text files that are packed in the jar. */
public final class Resources {
  private Resources() {}

  /** Reads a path from the jar's root. A missing file is a broken build, and fatal. */
  public static String read(String path) {
    try {
      return IOUtils.resourceToString("/" + path, StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
