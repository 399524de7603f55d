package dev.molva.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what is under {@code deploy/}, and its page of the manual. */
final class DeployFiles {
  private static final Path FOLDER = Path.of("deploy");

  private DeployFiles() {}

  /** Of YAML or JSON. */
  static JsonNode tree(String file) throws IOException {
    return new YAMLMapper().readTree(FOLDER.resolve(file).toFile());
  }

  /** Every match in any of the files, but for a user's own {@code .env}. */
  static Set<String> find(String regex) throws IOException {
    StringBuilder text = new StringBuilder(Files.readString(Path.of("docs/deploy.md")));
    try (Stream<Path> paths = Files.walk(FOLDER)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        if (!path.endsWith(".env")) {
          text.append(Files.readString(path));
        }
      }
    }
    Set<String> found = new TreeSet<>();
    Pattern.compile(regex).matcher(text).results().forEach(match -> found.add(match.group()));
    return found;
  }
}
