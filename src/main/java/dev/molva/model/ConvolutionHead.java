package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import java.util.Map;

/**
 * LeBERT-CNN's head: filters two and three tokens wide, and their maxima over the text. The row
 * that is read joins them, which is what tells one brand from another. The convolutions are written
 * as matrix products, so CUDA needs no cuDNN.
 */
final class ConvolutionHead {
  private ConvolutionHead() {}

  /** Logits for the rows that are {@code read}, from all {@code rows} in single precision. */
  static String logits(
      Parameters parameters, String rows, String read, int hidden, int classes, Layout layout) {
    Graph graph = parameters.graph();
    String triples = graph.input(BatchInputs.TRIPLES, DataType.INT64, "texts", "longest", "three");
    String three = graph.op("Reshape", graph.op("Gather", rows, triples), graph.longs(0, 0, -1));
    String two = graph.op("Slice", three, graph.longs(0), graph.longs(2L * hidden), graph.longs(2));
    int filters = parameters.outputs("cnn.pairs");
    String found =
        graph.op(
            "Concat",
            Map.of("axis", 2),
            parameters.dense(two, "cnn.pairs", filters, 2 * hidden),
            parameters.dense(three, "cnn.triples", filters, 3 * hidden));
    // CUDA's ReduceMax is cuDNN's.
    String largest =
        layout == Layout.PACKED
            ? graph.largest(found, 1)
            : graph.op("ReduceMax", found, graph.longs(1));
    String byText = graph.op("Relu", graph.op("Reshape", largest, graph.longs(0, -1)));
    String features =
        graph.op(
            "Concat",
            Map.of("axis", 1),
            graph.op("Gather", byText, graph.input(BatchInputs.READ_TEXTS, DataType.INT64, "read")),
            graph.op("Gather", rows, read));
    int units = parameters.outputs("cnn.dense");
    String active =
        graph.op("Relu", parameters.dense(features, "cnn.dense", units, 2 * filters + hidden));
    return parameters.dense(active, "cnn.classifier", classes, units);
  }
}
