package dev.molva.model;

import dev.molva.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.FileUtils;

/** The user's cache folder, for downloads, built graphs and native libraries. Safe to delete. */
final class Cache {
  private Cache() {}

  interface Filler {
    void fill(Path folder) throws IOException;
  }

  static Path root() {
    String base = System.getenv("XDG_CACHE_HOME");
    return base == null || base.isBlank()
        ? Path.of(System.getProperty("user.home"), ".cache", "molva")
        : Path.of(base, "molva");
  }

  /** The named folder, filled first if it is missing. It appears whole or not at all. */
  static Path folder(String name, Filler filler) {
    Path folder = root().resolve(name);
    if (Files.isDirectory(folder)) {
      return folder;
    }
    try {
      Path parent = Files.createDirectories(folder.resolveSibling(""));
      Path partial = Files.createTempDirectory(parent, "partial-");
      try {
        filler.fill(partial);
        Files.move(partial, folder, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        FileUtils.deleteQuietly(partial.toFile());
      }
    } catch (IOException e) {
      // Another process may have filled it meanwhile.
      if (!Files.isDirectory(folder)) {
        throw new SetupException("Cannot write " + folder + " (XDG_CACHE_HOME moves it): " + e, e);
      }
    }
    return folder;
  }
}
