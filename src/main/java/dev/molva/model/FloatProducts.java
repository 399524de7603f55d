package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.molva.model.Safetensors.Tensor;

/** Products in single or half precision. */
record FloatProducts(Graph graph, DataType type) implements Products {
  @Override
  public String multiply(String rows, Tensor weight) {
    return graph.op(
        "MatMul",
        rows,
        graph.floats(type, () -> Products.transposed(weight), weight.columns(), weight.rows()));
  }

  @Override
  public String rectify(String rows) {
    return graph.op("Relu", rows);
  }
}
