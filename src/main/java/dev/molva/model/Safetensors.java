package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.platform.Fp16Conversions;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molva.SetupException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The floating-point tensors of a {@code .safetensors} file, mapped and not copied to the heap. */
final class Safetensors {
  private static final int LONGEST_HEADER = 16 << 20;
  private static final Map<String, DataType> TYPES =
      Map.of("F32", DataType.FLOAT, "F16", DataType.FLOAT16, "BF16", DataType.BFLOAT16);

  private final Path file;
  private final Map<String, Tensor> tensors = new HashMap<>();

  /** A matrix in row-major order; a vector is a matrix of one column. */
  record Tensor(DataType type, int rows, int columns, ByteBuffer bytes) {
    float[] floats() {
      float[] values = new float[rows * columns];
      for (int i = 0; i < values.length; i++) {
        values[i] =
            switch (type) {
              case FLOAT16 -> Fp16Conversions.fp16ToFloat(bytes.getShort(2 * i));
              case BFLOAT16 -> Fp16Conversions.bf16ToFloat(bytes.getShort(2 * i));
              default -> bytes.getFloat(4 * i);
            };
      }
      return values;
    }
  }

  Safetensors(Path file) {
    this.file = file;
    try (FileChannel channel = FileChannel.open(file)) {
      long headerSize = map(channel, 0, Long.BYTES).getLong();
      if (headerSize > LONGEST_HEADER) {
        throw new IOException("its header is too long");
      }
      ByteBuffer mapped = map(channel, Long.BYTES, headerSize);
      byte[] header = new byte[mapped.remaining()];
      mapped.get(header);
      for (Map.Entry<String, JsonNode> entry : new ObjectMapper().readTree(header).properties()) {
        DataType type = TYPES.get(entry.getValue().path("dtype").asText());
        if (type != null) {
          // Checkpoints converted from TensorFlow have other names for a norm's parameters.
          String name = entry.getKey().replace(".gamma", ".weight").replace(".beta", ".bias");
          tensors.put(name, tensor(channel, Long.BYTES + headerSize, type, entry.getValue()));
        }
      }
    } catch (IOException e) {
      throw new SetupException(
          file + " is not a whole safetensors file (a Git LFS pointer?): " + e.getMessage(), e);
    }
  }

  private static Tensor tensor(FileChannel channel, long base, DataType type, JsonNode entry)
      throws IOException {
    long start = entry.path("data_offsets").path(0).asLong(-1);
    long size = entry.path("data_offsets").path(1).asLong(-1) - start;
    ByteBuffer bytes = map(channel, start < 0 ? -1 : base + start, size);
    int rows = entry.path("shape").path(0).asInt(1);
    int columns = entry.path("shape").path(1).asInt(1);
    boolean matrix = entry.path("shape").size() <= 2;
    if (matrix && (rows < 0 || (long) rows * columns * (type == DataType.FLOAT ? 4 : 2) != size)) {
      throw new IOException("a tensor's shape does not match its size");
    }
    return new Tensor(type, matrix ? rows : 0, columns, bytes);
  }

  private static ByteBuffer map(FileChannel channel, long at, long size) throws IOException {
    if (at < 0 || size < 0 || size > Integer.MAX_VALUE || at > channel.size() - size) {
      throw new IOException("it is shorter than its header says");
    }
    return channel.map(FileChannel.MapMode.READ_ONLY, at, size).order(ByteOrder.LITTLE_ENDIAN);
  }

  Tensor get(String name) {
    Tensor tensor = tensors.get(name);
    if (tensor == null) {
      throw new SetupException(
          file + " has no tensor " + name + ", so it is not a fine-tuned sequence classifier");
    }
    return tensor;
  }

  Tensor get(String name, int rows, int columns) {
    Tensor tensor = get(name);
    if (tensor.rows() != rows || tensor.columns() != columns) {
      throw new SetupException(
          "%s: %s is %d x %d, but config.json calls for %d x %d"
              .formatted(file, name, tensor.rows(), tensor.columns(), rows, columns));
    }
    return tensor;
  }
}
