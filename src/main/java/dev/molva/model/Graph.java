package dev.molva.model;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.AttributeProto.AttributeType;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import ai.onnxruntime.platform.Fp16Conversions;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * An ONNX graph under construction. Values are passed around by name. Weights go to a file beside
 * the graph, and are computed one at a time as it is written, so a model of any size is built in a
 * small heap and a cached one is not converted at all.
 */
final class Graph {
  static final String FILE = "model.onnx";
  private static final String WEIGHTS_FILE = "weights.bin";
  private static final String MICROSOFT = "com.microsoft";
  private static final int ALIGNMENT = 64;

  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("molva");
  private final Map<Long, Supplier<ByteBuffer>> weightsByOffset = new LinkedHashMap<>();
  private long weightsSize;
  private int values;
  private int opset = 18;

  /** Declares the input, unless that has been done. */
  String input(String name, DataType type, String... dimensions) {
    if (graph.getInputList().stream().noneMatch(input -> input.getName().equals(name))) {
      graph.addInput(valueInfo(name, type, dimensions));
    }
    return name;
  }

  void output(String name, String value, String... dimensions) {
    graph.addNode(NodeProto.newBuilder().setOpType("Identity").addInput(value).addOutput(name));
    graph.addOutput(valueInfo(name, DataType.FLOAT, dimensions));
  }

  String op(String type, String... inputs) {
    return op(type, Map.of(), inputs);
  }

  String op(String type, Map<String, Object> attributes, String... inputs) {
    return node("", type, attributes, inputs);
  }

  /** One of ONNX Runtime's own fused operators. */
  String fused(String type, Map<String, Object> attributes, String... inputs) {
    return node(MICROSOFT, type, attributes, inputs);
  }

  /** The standard Attention, whose late operator set is asked for only by graphs that use it. */
  String attention(int heads, String queries, String keys, String values) {
    opset = 23;
    return op(
        "Attention", Map.of("q_num_heads", heads, "kv_num_heads", heads), queries, keys, values);
  }

  /** The largest elements along an axis, by way of TopK. */
  String largest(String value, int axis) {
    String largest = op("TopK", Map.of("axis", axis), value, longs(1));
    graph.getNodeBuilder(graph.getNodeCount() - 1).addOutput(largest + "_places");
    return largest;
  }

  String cast(String value, DataType from, DataType to) {
    return from == to ? value : op("Cast", Map.of("to", to.getNumber()), value);
  }

  String longs(long... numbers) {
    return constant(
        tensor(DataType.INT64, numbers.length)
            .addAllInt64Data(Arrays.stream(numbers).boxed().toList()));
  }

  String scalar(float number) {
    return constant(tensor(DataType.FLOAT).addFloatData(number));
  }

  String unsignedByte(int number) {
    return constant(tensor(DataType.UINT8).addInt32Data(number));
  }

  /** {@code bytes} gives little-endian elements in row-major order. */
  String weight(DataType type, Supplier<ByteBuffer> bytes, long... shape) {
    long size = Arrays.stream(shape).reduce(width(type), Math::multiplyExact);
    long offset = weightsSize;
    weightsByOffset.put(offset, bytes);
    weightsSize += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return constant(
        tensor(type, shape)
            .setDataLocation(TensorProto.DataLocation.EXTERNAL)
            .addExternalData(entry("location", WEIGHTS_FILE))
            .addExternalData(entry("offset", offset))
            .addExternalData(entry("length", size)));
  }

  /** A weight of single or half precision. */
  String floats(DataType type, Supplier<float[]> numbers, long... shape) {
    return weight(type, () -> pack(type, numbers.get()), shape);
  }

  ModelProto model() {
    return ModelProto.newBuilder()
        .setIrVersion(8)
        .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(opset))
        .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain(MICROSOFT).setVersion(1))
        .setGraph(graph)
        .build();
  }

  void write(Path folder) throws IOException {
    try (FileChannel out =
        FileChannel.open(
            folder.resolve(WEIGHTS_FILE),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.WRITE)) {
      for (Map.Entry<Long, Supplier<ByteBuffer>> weight : weightsByOffset.entrySet()) {
        ByteBuffer bytes = weight.getValue().get().duplicate().rewind();
        out.position(weight.getKey());
        while (bytes.hasRemaining()) {
          out.write(bytes);
        }
      }
      // A file that a power cut left with holes would load, and score wrongly.
      out.force(false);
    }
    Files.write(folder.resolve(FILE), model().toByteArray());
  }

  private String node(String domain, String type, Map<String, Object> attributes, String[] inputs) {
    String name = type + "_" + values++;
    NodeProto.Builder node =
        graph.addNodeBuilder().setDomain(domain).setOpType(type).setName(name).addOutput(name);
    node.addAllInput(List.of(inputs));
    // Sorted, because the graph's bytes are part of its key in the cache.
    attributes.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            attribute -> node.addAttribute(attribute(attribute.getKey(), attribute.getValue())));
    return name;
  }

  private String constant(TensorProto.Builder tensor) {
    String name = "constant_" + values++;
    graph.addInitializer(tensor.setName(name));
    return name;
  }

  private static AttributeProto.Builder attribute(String name, Object value) {
    AttributeProto.Builder attribute = AttributeProto.newBuilder().setName(name);
    if (value instanceof long[] numbers) {
      return attribute
          .setType(AttributeType.INTS)
          .addAllInts(Arrays.stream(numbers).boxed().toList());
    }
    return value instanceof Float number
        ? attribute.setType(AttributeType.FLOAT).setF(number)
        : attribute.setType(AttributeType.INT).setI((Integer) value);
  }

  private static TensorProto.Builder tensor(DataType type, long... shape) {
    return TensorProto.newBuilder()
        .setDataType(type.getNumber())
        .addAllDims(Arrays.stream(shape).boxed().toList());
  }

  private static ValueInfoProto.Builder valueInfo(String name, DataType type, String[] dimensions) {
    TensorShapeProto.Builder shape = TensorShapeProto.newBuilder();
    for (String dimension : dimensions) {
      shape.addDimBuilder().setDimParam(dimension);
    }
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(
            TypeProto.newBuilder()
                .setTensorType(
                    TypeProto.Tensor.newBuilder().setElemType(type.getNumber()).setShape(shape)));
  }

  private static StringStringEntryProto.Builder entry(String key, Object value) {
    return StringStringEntryProto.newBuilder().setKey(key).setValue(value.toString());
  }

  private static ByteBuffer pack(DataType type, float[] numbers) {
    ByteBuffer bytes =
        ByteBuffer.allocate(numbers.length * width(type)).order(ByteOrder.LITTLE_ENDIAN);
    for (float number : numbers) {
      if (type == DataType.FLOAT) {
        bytes.putFloat(number);
      } else {
        bytes.putShort(Fp16Conversions.floatToFp16(number));
      }
    }
    return bytes;
  }

  private static int width(DataType type) {
    return switch (type) {
      case FLOAT -> 4;
      case FLOAT16, BFLOAT16 -> 2;
      default -> 1;
    };
  }
}
