package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.molva.model.Safetensors.Tensor;

/** How a graph multiplies activations by a layer's weights: nearly all of a model's work. */
interface Products {
  /** The type of the activations. */
  DataType type();

  /** {@code rows} times the transpose of {@code weight}, which is in PyTorch's layout. */
  String multiply(String rows, Tensor weight);

  static Products floating(Graph graph, DataType type) {
    return new Products() {
      @Override
      public DataType type() {
        return type;
      }

      @Override
      public String multiply(String rows, Tensor weight) {
        return graph.op(
            "MatMul",
            rows,
            graph.floats(type, () -> transposed(weight), weight.columns(), weight.rows()));
      }
    };
  }

  static float[] transposed(Tensor weight) {
    float[] values = weight.floats();
    float[] transposed = new float[values.length];
    for (int row = 0; row < weight.rows(); row++) {
      for (int column = 0; column < weight.columns(); column++) {
        transposed[column * weight.rows() + row] = values[row * weight.columns() + column];
      }
    }
    return transposed;
  }
}
