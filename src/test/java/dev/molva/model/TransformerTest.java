package dev.molva.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OrtException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.model.ModelSettings.Precision;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransformerTest {
  @TempDir Path folder;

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
    "default, default, INT8, 0.02"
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

  @ParameterizedTest
  @ValueSource(strings = {"bert", "default", "lebert-cnn"})
  void shouldGiveTheSameBitsWhateverItsNeighboursRead(String name)
      throws OrtException, IOException {
    ModelFolder model = ModelFolder.find(Checkpoints.path(name));
    Graph graph = Engine.graph(new Engine.Checkpoint(model, "", 3, 0), Precision.INT8, Layout.EVEN);
    Random random = new Random(3);
    try (OnnxNetwork network = Checkpoints.network(graph, graph.model(), Layout.EVEN, folder)) {
      for (int length = 2; length < 40; length += 3) {
        List<Network.Sequence> batch = new ArrayList<>();
        for (int left = 2 + random.nextInt(12); left > 0; left--) {
          int[] read = IntStream.range(0, Math.min(length, 1 + random.nextInt(5))).toArray();
          batch.add(new Network.Sequence(random.longs(length, 0, 90).toArray(), read));
        }
        List<float[][]> together = network.run(batch);
        for (int i = 0; i < batch.size(); i++) {
          assertThat(together.get(i)).isDeepEqualTo(network.run(List.of(batch.get(i))).get(0));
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
            new Int8Products(unsigned, false),
            Layout.EVEN)
        .build(3, false);
    Graph chosen = Engine.graph(new Engine.Checkpoint(bert, "", 3, 0), Precision.INT8, Layout.EVEN);
    try (OnnxNetwork first = Checkpoints.network(unsigned, unsigned.model(), Layout.EVEN, folder);
        OnnxNetwork second = Checkpoints.network(chosen, chosen.model(), Layout.EVEN, folder)) {
      assertThat(first.run(List.of(Checkpoints.sequence(20))).get(0))
          .isDeepEqualTo(second.run(List.of(Checkpoints.sequence(20))).get(0));
    }
  }
}
