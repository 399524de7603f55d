package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.OnnxJavaType;
import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.molva.model.Safetensors.Tensor;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Eight-bit products in which each token's row is scaled by its own largest value. ONNX Runtime's
 * dynamic quantisation takes one scale from the whole batch, which would make a post's score depend
 * on its neighbours.
 */
final class Int8Products implements Products {
  private static final int LARGEST = 127;
  private static final int UNSIGNED_ZERO = 128;

  private final Graph graph;
  private final boolean signedWeights;
  private final Map<String, Quantized> quantized = new HashMap<>();

  private record Quantized(String bytes, String scales) {}

  /** Signed and unsigned weights give the same sums; signed are faster where they are safe. */
  Int8Products(Graph graph, boolean signedWeights) {
    this.graph = graph;
    this.signedWeights = signedWeights;
  }

  /** Without VNNI, x86 adds pairs of unsigned-by-signed products in 16 bits, which can saturate. */
  static boolean signedWeightsAreExact(OrtEnvironment environment) throws OrtException {
    int size = 32;
    Graph probe = new Graph();
    String a = probe.input("a", DataType.UINT8, "n", "n");
    String product = probe.op("MatMulInteger", a, probe.input("b", DataType.INT8, "n", "n"));
    probe.output("sums", probe.cast(product, DataType.INT32, DataType.FLOAT), "n", "n");
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        OrtSession session = environment.createSession(probe.model().toByteArray(), options);
        OnnxTensor left = filled(environment, size, 255, OnnxJavaType.UINT8);
        OnnxTensor right = filled(environment, size, LARGEST, OnnxJavaType.INT8);
        OrtSession.Result result = session.run(Map.of("a", left, "b", right))) {
      return (int) ((OnnxTensor) result.get(0)).getFloatBuffer().get(0) == size * 255 * LARGEST;
    }
  }

  private static OnnxTensor filled(
      OrtEnvironment environment, int size, int value, OnnxJavaType type) throws OrtException {
    byte[] bytes = new byte[size * size];
    Arrays.fill(bytes, (byte) value);
    return OnnxTensor.createTensor(
        environment, ByteBuffer.wrap(bytes), new long[] {size, size}, type);
  }

  @Override
  public DataType type() {
    return DataType.FLOAT;
  }

  @Override
  public String multiply(String rows, Tensor weight) {
    Quantized input = quantized.computeIfAbsent(rows, this::quantize);
    DataType type = signedWeights ? DataType.INT8 : DataType.UINT8;
    return graph.fused(
        "MatMulIntegerToFloat",
        Map.of(),
        input.bytes(),
        graph.weight(type, () -> bytes(weight), weight.columns(), weight.rows()),
        input.scales(),
        graph.floats(DataType.FLOAT, () -> scales(weight), weight.rows()),
        graph.unsignedByte(UNSIGNED_ZERO),
        signedWeights ? "" : graph.unsignedByte(UNSIGNED_ZERO));
  }

  private Quantized quantize(String rows) {
    String largest = graph.op("ReduceMax", graph.op("Abs", rows), graph.longs(1));
    // The addend keeps a row of zeros from dividing by zero.
    String scales =
        graph.op("Add", graph.op("Div", largest, graph.scalar(LARGEST)), graph.scalar(1e-20f));
    String flat = graph.op("Reshape", scales, graph.longs(-1));
    String zeros = graph.op("Expand", graph.unsignedByte(UNSIGNED_ZERO), graph.op("Shape", flat));
    return new Quantized(graph.op("QuantizeLinear", Map.of("axis", 0), rows, flat, zeros), scales);
  }

  /** One scale for each output. */
  private static float[] scales(Tensor weight) {
    float[] values = weight.floats();
    float[] scales = new float[weight.rows()];
    for (int i = 0; i < values.length; i++) {
      int row = i / weight.columns();
      scales[row] = Math.max(scales[row], Math.abs(values[i]) / LARGEST + Float.MIN_NORMAL);
    }
    return scales;
  }

  private ByteBuffer bytes(Tensor weight) {
    float[] scales = scales(weight);
    float[] values = Products.transposed(weight);
    byte[] bytes = new byte[values.length];
    for (int i = 0; i < bytes.length; i++) {
      int level = Math.round(values[i] / scales[i % scales.length]);
      bytes[i] = (byte) (signedWeights ? level : level + UNSIGNED_ZERO);
    }
    return ByteBuffer.wrap(bytes);
  }
}
