package dev.molva.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.Resources;
import dev.molva.model.ModelSettings.Device;
import dev.molva.model.ModelSettings.Precision;
import dev.molva.serde.Json;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** The shipped model, and the tiny ones that src/test/python/make_fixtures.py writes. */
public final class Checkpoints {
  private Checkpoints() {}

  static String path(String name) {
    return name.equals("default")
        ? name
        : Path.of("src/test/resources/models").resolve(name).toString();
  }

  public static Transformer load(String name, Precision precision) {
    return new Transformer(
        new ModelSettings(path(name), Device.CPU, precision, 2, 0), new SimpleMeterRegistry());
  }

  /** JSON Lines from the class path. */
  public static List<JsonNode> lines(String resource) {
    return Resources.read(resource)
        .lines()
        .map(line -> Json.parse(line.getBytes(StandardCharsets.UTF_8)))
        .toList();
  }
}
