package dev.molva.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.OrtException;
import dev.molva.model.ModelSettings.Precision;
import dev.molva.model.Network.Sequence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** As much of the CUDA graph as a CPU can check. src/bench/cuda.py checks the rest on a card. */
class PackedGraphTest {
  private static final String PACKED = "PackedMultiHeadAttention";

  @TempDir Path folder;

  /** Kernels are looked for only after every node's inputs, types and shapes have been checked. */
  @ParameterizedTest
  @ValueSource(strings = {"bert", "distilbert", "roberta", "default", "lebert-cnn"})
  void shouldLackNothingOnACpuButTheAttentionKernel(String name) throws OrtException {
    Graph graph = graph(name, Precision.FP16, Layout.PACKED);
    assertThatThrownBy(() -> Checkpoints.network(graph, graph.model(), Layout.PACKED, folder))
        .hasMessageContaining("ORT_NOT_IMPLEMENTED")
        .hasMessageContaining(PACKED);
  }

  @ParameterizedTest
  @CsvSource({
    "roberta, FP32, 0.0001",
    "default, FP32, 0.0001",
    "lebert-cnn, FP32, 0.0001",
    "distilbert, FP16, 0.02"
  })
  void shouldGiveEachTextWhatItGetsAlone(String name, Precision precision, float tolerance)
      throws OrtException, IOException {
    Graph packed = graph(name, precision, Layout.PACKED);
    Graph even = graph(name, Precision.FP32, Layout.EVEN);
    List<Sequence> batch =
        IntStream.of(11, 30, 2, 3, 30, 8).mapToObj(Checkpoints::sequence).toList();
    try (OnnxNetwork together =
            Checkpoints.network(packed, withPadding(packed), Layout.PACKED, folder);
        OnnxNetwork apart = Checkpoints.network(even, even.model(), Layout.EVEN, folder)) {
      List<float[][]> logits = together.run(batch);
      for (int i = 0; i < batch.size(); i++) {
        float[][] alone = apart.run(List.of(batch.get(i))).get(0);
        assertThat(logits.get(i).length).isEqualTo(batch.get(i).positions().length);
        for (int row = 0; row < alone.length; row++) {
          assertThat(logits.get(i)[row]).containsExactly(alone[row], within(tolerance));
        }
      }
    }
  }

  private static Graph graph(String name, Precision precision, Layout layout) throws OrtException {
    ModelFolder model = ModelFolder.find(Checkpoints.path(name));
    int classes = model.json(ModelFolder.CONFIG).path("id2label").size();
    return Engine.graph(new Engine.Checkpoint(model, "", classes, 0), precision, layout);
  }

  /** Swaps each packed attention for what it stands for: pad, attend under a mask, and unpad. */
  private static ModelProto withPadding(Graph graph) {
    List<NodeProto> packed =
        graph.model().getGraph().getNodeList().stream()
            .filter(n -> n.getOpType().equals(PACKED))
            .toList();
    List<String> results = packed.stream().map(node -> padded(graph, node)).toList();
    ModelProto.Builder model = graph.model().toBuilder();
    List<NodeProto> nodes = new ArrayList<>(model.getGraph().getNodeList());
    for (int i = 0; i < packed.size(); i++) {
      NodeProto.Builder swap =
          NodeProto.newBuilder().setOpType("Identity").addInput(results.get(i));
      nodes.set(nodes.indexOf(packed.get(i)), swap.addOutput(packed.get(i).getOutput(0)).build());
    }
    model.getGraphBuilder().clearNode().addAllNode(nodes);
    return model.build();
  }

  private static String padded(Graph g, NodeProto node) {
    String places = g.cast(node.getInput(4), DataType.INT32, DataType.INT64);
    String starts = node.getInput(5);
    String all = g.op("Reshape", places, g.longs(-1, 1));
    String used = g.op("Slice", all, g.longs(0), g.op("Shape", Map.of("end", 1), node.getInput(0)));
    String width = g.op("Shape", Map.of("start", 1), node.getInput(0));
    String flat = g.op("Concat", Map.of("axis", 0), g.op("Shape", Map.of("end", 1), all), width);
    String byText = g.op("Concat", Map.of("axis", 0), g.op("Shape", places), width);
    String[] inputs = new String[5];
    for (int i = 0; i < 3; i++) {
      String filler = g.op("Expand", g.op("Gather", node.getInput(i), g.longs(0)), flat);
      inputs[i] = g.op("Reshape", g.op("ScatterND", filler, used, node.getInput(i)), byText);
    }
    inputs[3] = node.getInput(3);
    inputs[4] =
        g.op(
            "Sub",
            g.op("Slice", starts, g.longs(1), g.longs(1 << 30)),
            g.op("Slice", starts, g.longs(0), g.longs(-1)));
    String attended =
        g.fused(
            "MultiHeadAttention", Map.of("num_heads", (int) node.getAttribute(0).getI()), inputs);
    return g.op("GatherND", g.op("Reshape", attended, flat), used);
  }
}
