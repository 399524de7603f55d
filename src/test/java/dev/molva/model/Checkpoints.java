package dev.molva.model;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.Resources;
import dev.molva.model.ModelSettings.Device;
import dev.molva.model.ModelSettings.Precision;
import dev.molva.serde.Json;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The shipped models, and the tiny ones that src/test/python/make_fixtures.py writes. */
public final class Checkpoints {
  private Checkpoints() {}

  static String path(String name) {
    return name.matches("default|lebert-cnn")
        ? name
        : Path.of("src/test/resources/models").resolve(name).toString();
  }

  public static Transformer load(String name, Precision precision) {
    return new Transformer(
        new ModelSettings(path(name), Device.CPU, precision, 2, 0, 0, 0),
        new SimpleMeterRegistry());
  }

  /** A session on the CPU for {@code model}, with the weights of {@code graph}. */
  static OnnxNetwork network(Graph graph, ModelProto model, Layout layout, Path scratch)
      throws OrtException, IOException {
    Path folder = Files.createTempDirectory(scratch, "graph");
    graph.write(folder);
    Path file = Files.write(folder.resolve(Graph.FILE), model.toByteArray());
    OrtEnvironment environment = Onnx.ENVIRONMENT;
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      return new OnnxNetwork(
          environment, environment.createSession(file.toString(), options), layout);
    }
  }

  /** Every seventh position is read. */
  static Network.Sequence sequence(int length) {
    return new Network.Sequence(
        LongStream.range(length, 2L * length).toArray(),
        IntStream.range(0, length).filter(i -> i % 7 == 0).toArray());
  }

  /** JSON Lines from the class path. */
  public static List<JsonNode> lines(String resource) {
    return Resources.read(resource)
        .lines()
        .map(line -> Json.parse(line.getBytes(StandardCharsets.UTF_8)))
        .toList();
  }
}
