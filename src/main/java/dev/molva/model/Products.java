package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.molva.model.Safetensors.Tensor;

/** How a graph multiplies activations by a layer's weights: nearly all of a model's work. */
interface Products {
  /** The type of the activations. */
  DataType type();

  /** {@code rows} times the transpose of {@code weight}, which is in PyTorch's layout. */
  String multiply(String rows, Tensor weight);

  /** The ReLU of {@code rows}, fit only to be multiplied. */
  String rectify(String rows);

  /** Says that no element of {@code rows} is below {@code -depth}, which may save a pass. */
  default void shallow(String rows, float depth) {}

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
