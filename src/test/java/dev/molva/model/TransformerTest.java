package dev.molva.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.model.ModelSettings.Precision;
import dev.molva.model.Network.Sequence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransformerTest {
  @TempDir Path folder;

  /** FP16 is the graph that CUDA runs, with its padding and masks; the CPU can run it too. */
  @ParameterizedTest
  @CsvSource({
    "bert, bert, FP32, 0.00002",
    "distilbert, distilbert, FP32, 0.00002",
    "roberta, roberta, FP32, 0.00002",
    "default, default, FP32, 0.00002",
    "export, bert, AUTO, 0.00002",
    "bert, bert, FP16, 0.005",
    "distilbert, distilbert, FP16, 0.005",
    "roberta, roberta, FP16, 0.005",
    "default, default, FP16, 0.005",
    "bert, bert, INT8, 0.04",
    "distilbert, distilbert, INT8, 0.04",
    "roberta, roberta, INT8, 0.04",
    "default, default, INT8, 0.04"
  })
  void shouldAgreeWithTransformers(
      String name, String reference, Precision precision, double tolerance) {
    try (Transformer model = Checkpoints.load(name, precision)) {
      for (JsonNode expected : Checkpoints.lines("models/" + reference + ".jsonl")) {
        Sentiment actual = model.read(expected.get("text").asText()).join().overall();
        assertThat(new double[] {actual.negative(), actual.neutral(), actual.positive()})
            .containsExactly(
                new double[] {
                  expected.path("negative").asDouble(),
                  expected.path("neutral").asDouble(),
                  expected.path("positive").asDouble()
                },
                within(tolerance));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bert", "distilbert", "roberta", "default"})
  void shouldTokenizeAsTransformersDoes(String name) {
    try (Pieces pieces = new Pieces(ModelFolder.find(Checkpoints.path(name)))) {
      for (JsonNode expected : Checkpoints.lines("models/" + name + ".jsonl")) {
        assertThat(pieces.encode(expected.get("text").asText()))
            .isEqualTo(expected.get("ids").valueStream().mapToLong(JsonNode::asLong).toArray());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"bert", "roberta", "default"})
  void shouldTakeTextsAroundTheWindowsLength(String name) {
    try (Transformer model = Checkpoints.load(name, Precision.INT8)) {
      for (int words = 120; words < 135; words++) {
        Sentiment said = model.read("a ".repeat(words).strip()).join().overall();
        assertThat(said.negative() + said.neutral() + said.positive()).isCloseTo(1, within(1e-5));
      }
    }
  }

  @Test
  void shouldGiveTheSameLogitsPaddedAsAlone() throws OrtException, IOException {
    Engine.Checkpoint checkpoint =
        new Engine.Checkpoint(ModelFolder.find(Checkpoints.path("roberta")), "", 3, 0);
    try (OnnxNetwork network = network(Engine.graph(checkpoint, Precision.FP16, true), "half")) {
      List<Sequence> batch = IntStream.of(30, 3, 11).mapToObj(TransformerTest::sequence).toList();
      List<float[][]> together = network.run(batch);
      for (int i = 0; i < batch.size(); i++) {
        float[][] alone = network.run(List.of(batch.get(i))).get(0);
        assertThat(together.get(i).length).isEqualTo(batch.get(i).positions().length);
        for (int row = 0; row < alone.length; row++) {
          assertThat(together.get(i)[row]).containsExactly(alone[row], within(0.01f));
        }
      }
    }
  }

  @Test
  void shouldGiveTheSameLogitsWithUnsignedWeights() throws OrtException, IOException {
    ModelFolder bert = ModelFolder.find(Checkpoints.path("bert"));
    Graph unsigned = new Graph();
    new EncoderGraph(
            unsigned,
            Architecture.of(bert.json(ModelFolder.CONFIG), "bert"),
            new Safetensors(bert.path().resolve(ModelFolder.WEIGHTS)),
            new Int8Products(unsigned, false))
        .build(3, false);
    Graph chosen = Engine.graph(new Engine.Checkpoint(bert, "", 3, 0), Precision.INT8, false);
    try (OnnxNetwork first = network(unsigned, "unsigned");
        OnnxNetwork second = network(chosen, "chosen")) {
      assertThat(first.run(List.of(sequence(20))).get(0))
          .isDeepEqualTo(second.run(List.of(sequence(20))).get(0));
    }
  }

  private OnnxNetwork network(Graph graph, String name) throws OrtException, IOException {
    Path own = Files.createDirectory(folder.resolve(name));
    graph.write(own);
    OrtEnvironment environment = Engine.environment();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      return new OnnxNetwork(
          environment,
          environment.createSession(own.resolve(Graph.FILE).toString(), options),
          true);
    }
  }

  private static Sequence sequence(int length) {
    return new Sequence(
        LongStream.range(5, 5L + length).toArray(),
        IntStream.range(0, length).filter(i -> i % 7 == 0).toArray());
  }
}
