package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.molva.model.Safetensors.Tensor;

/** A checkpoint's small tensors as parts of a graph. */
record Parameters(Graph graph, Safetensors weights) {
  String vector(String name, int size, DataType as) {
    return graph.floats(as, weights.get(name, size, 1)::floats, size);
  }

  /** A linear layer in single precision, which the heads are small enough to afford. */
  String dense(String rows, String layer, int outputs, int inputs) {
    Tensor weight = weights.get(layer + ".weight", outputs, inputs);
    String product = new FloatProducts(graph, DataType.FLOAT).multiply(rows, weight);
    return graph.op("Add", product, vector(layer + ".bias", outputs, DataType.FLOAT));
  }

  int outputs(String layer) {
    return weights.get(layer + ".weight").rows();
  }
}
