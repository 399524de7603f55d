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

  /** Keeps a row of zeros from dividing by zero. */
  private static final float LEAST = 1e-18f;

  private final Graph graph;
  private final boolean signedWeights;
  private final Map<String, Quantized> quantized = new HashMap<>();

  private record Quantized(String bytes, String scales, int zero) {}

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

  /** Quantising with zero at the bottom of the range cuts off what is negative. */
  @Override
  public String rectify(String rows) {
    quantized.put(rows, quantize(rows, rows, LEAST, 0));
    return rows;
  }

  @Override
  public void shallow(String rows, float depth) {
    quantized.put(rows, quantize(rows, rows, depth, UNSIGNED_ZERO));
  }

  /** The operator could add a bias too, but would do so before it applies each row's scale. */
  @Override
  public String multiply(String rows, Tensor weight) {
    Quantized input =
        quantized.computeIfAbsent(
            rows, any -> quantize(any, graph.op("Abs", any), LEAST, UNSIGNED_ZERO));
    DataType type = signedWeights ? DataType.INT8 : DataType.UINT8;
    return graph.fused(
        "MatMulIntegerToFloat",
        Map.of(),
        input.bytes(),
        graph.weight(type, () -> bytes(weight), weight.columns(), weight.rows()),
        input.scales(),
        graph.floats(DataType.FLOAT, () -> scales(weight), weight.rows()),
        graph.unsignedByte(input.zero()),
        signedWeights ? "" : graph.unsignedByte(UNSIGNED_ZERO));
  }

  /** The top of each row's range is the largest of its {@code sizes}, or {@code least}. */
  private Quantized quantize(String rows, String sizes, float least, int zero) {
    String largest =
        graph.op("Max", graph.op("ReduceMax", sizes, graph.longs(1)), graph.scalar(least));
    String scales = graph.op("Div", largest, graph.scalar(255 - zero));
    String flat = graph.op("Reshape", scales, graph.longs(-1));
    String zeros = graph.op("Expand", graph.unsignedByte(zero), graph.op("Shape", flat));
    return new Quantized(
        graph.op("QuantizeLinear", Map.of("axis", 0), rows, flat, zeros), scales, zero);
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
