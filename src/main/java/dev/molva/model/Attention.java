package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.molva.model.Safetensors.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * One layer's self-attention, in the form that suits the layout.
 *
 * <p>A CPU adds only the queries' bias. That of the keys moves all of a query's scores alike, and
 * so changes nothing; that of the values comes through whole, and so joins {@link #outputBias}.
 */
final class Attention {
  private final Graph graph;
  private final Parameters parameters;
  private final Products products;
  private final Layout layout;
  private final int hidden;
  private final int heads;
  private final Linear query;
  private final Linear key;
  private final Linear value;
  private final Linear output;

  private record Linear(Tensor weight, Tensor bias) {}

  Attention(
      Parameters parameters, Architecture shape, int layer, Products products, Layout layout) {
    this.parameters = parameters;
    this.products = products;
    this.layout = layout;
    graph = parameters.graph();
    hidden = shape.hidden();
    heads = shape.heads();
    query = linear(shape.layer().query().formatted(layer));
    key = linear(shape.layer().key().formatted(layer));
    value = linear(shape.layer().value().formatted(layer));
    output = linear(shape.layer().attentionOut().formatted(layer));
  }

  private Linear linear(String name) {
    Safetensors weights = parameters.weights();
    return new Linear(
        weights.get(name + ".weight", hidden, hidden), weights.get(name + ".bias", hidden, 1));
  }

  /** The output for every row, less {@link #outputBias}. */
  String ofAll(String rows) {
    return times(layout == Layout.PACKED ? packed(rows) : even(rows), output);
  }

  /** The same for only the rows at {@code read}, which are {@code own}. */
  String ofRead(String rows, String read, String own) {
    return times(
        layout == Layout.PACKED ? graph.op("Gather", packed(rows), read) : few(own, rows), output);
  }

  String outputBias() {
    return graph.floats(
        products.type(),
        () -> {
          float[] bias = output.bias().floats();
          if (layout != Layout.PACKED) {
            float[] carried = value.bias().floats();
            float[] matrix = output.weight().floats();
            for (int i = 0; i < matrix.length; i++) {
              bias[i / hidden] += matrix[i] * carried[i % hidden];
            }
          }
          return bias;
        },
        hidden);
  }

  private String packed(String rows) {
    List<Tensor> biases = Stream.of(query, key, value).map(Linear::bias).toList();
    return graph.fused(
        "PackedMultiHeadAttention",
        Map.of("num_heads", heads),
        times(rows, query),
        times(rows, key),
        times(rows, value),
        graph.floats(
            products.type(),
            () -> biases.stream().map(Tensor::floats).reduce(new float[0], ArrayUtils::addAll),
            3L * hidden),
        graph.input(BatchInputs.PADDED_PLACES, DataType.INT32, "texts", "longest"),
        graph.input(BatchInputs.STARTS, DataType.INT32, "ends"));
  }

  /** The standard operator takes half the time of MultiHeadAttention, which copies its inputs. */
  private String even(String rows) {
    String attended =
        graph.attention(
            heads, byText(queries(rows)), byText(times(rows, key)), byText(times(rows, value)));
    return reshape(attended, -1, hidden);
  }

  /**
   * For a few queries, no token needs a key or a value. Each head's query goes backwards through
   * the keys' weights and attends to the rows themselves, and their mean is then made a value.
   */
  private String few(String own, String rows) {
    int size = hidden / heads;
    String back = graph.floats(products.type(), this::scaledKeyWeights, heads, size, hidden);
    String probes = eachHead(reshape(queries(own), -1, heads, size), back);
    String grid = graph.input(BatchInputs.READ_GRID, DataType.INT64, "cells");
    String texts = byText(rows);
    String means = graph.attention(1, byText(graph.op("Gather", probes, grid)), texts, texts);
    String cells = graph.input(BatchInputs.READ_CELLS, DataType.INT64, "read");
    String wanted = graph.op("Gather", reshape(means, -1, heads, hidden), cells);
    String forth = graph.floats(products.type(), value.weight()::floats, heads, size, hidden);
    return reshape(eachHead(wanted, transpose(forth, 0, 2, 1)), -1, hidden);
  }

  /** The operator will divide scores by the root of a row's width, and not of a head's. */
  private float[] scaledKeyWeights() {
    float[] weights = key.weight().floats();
    for (int i = 0; i < weights.length; i++) {
      weights[i] *= (float) Math.sqrt(heads);
    }
    return weights;
  }

  /** Multiplies each head's part of each row by that head's matrix. */
  private String eachHead(String rows, String matrices) {
    return transpose(graph.op("MatMul", transpose(rows, 1, 0, 2), matrices), 1, 0, 2);
  }

  private String queries(String rows) {
    return graph.op(
        "Add", times(rows, query), graph.floats(products.type(), query.bias()::floats, hidden));
  }

  private String times(String rows, Linear linear) {
    return products.multiply(rows, linear.weight());
  }

  private String byText(String rows) {
    String texts = graph.input(BatchInputs.TEXTS, DataType.INT64, "one");
    return graph.op(
        "Reshape", rows, graph.op("Concat", Map.of("axis", 0), texts, graph.longs(-1, hidden)));
  }

  private String reshape(String tensor, long... shape) {
    return graph.op("Reshape", tensor, graph.longs(shape));
  }

  private String transpose(String tensor, long... order) {
    return graph.op("Transpose", Map.of("perm", order), tensor);
  }
}
