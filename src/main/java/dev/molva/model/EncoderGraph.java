package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.molva.SetupException;
import dev.molva.model.Safetensors.Tensor;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A BERT-family classifier as an ONNX graph of fused operators.
 *
 * <p>Activations are a matrix with a row for each token of the batch. The input {@code positions}
 * names the rows that are read, the same number for each text; the last layer and the head run on
 * those alone, and {@code logits} has a row for each.
 */
final class EncoderGraph {
  static final String IDS = "input_ids";
  static final String POSITIONS = "positions";
  static final String LENGTHS = "lengths";

  private final Graph graph;
  private final Architecture shape;
  private final Safetensors weights;
  private final Products products;
  private final DataType type;

  EncoderGraph(Graph graph, Architecture shape, Safetensors weights, Products products) {
    this.graph = graph;
    this.shape = shape;
    this.weights = weights;
    this.products = products;
    this.type = products.type();
  }

  /** If {@code padded}, the graph also takes {@code lengths} and masks what lies beyond them. */
  void build(int classes, boolean padded) {
    String ids = graph.input(IDS, DataType.INT64, "texts", "tokens");
    String positions = graph.input(POSITIONS, DataType.INT64, "read");
    String lengths = padded ? graph.input(LENGTHS, DataType.INT32, "texts") : "";
    String byText =
        graph.op(
            "Concat",
            Map.of("axis", 0),
            graph.op("Shape", Map.of("end", 1), ids),
            graph.longs(-1, shape.hidden()));
    String rows = embed(ids);
    for (int layer = 0; layer < shape.layers(); layer++) {
      String queries = layer == shape.layers() - 1 ? graph.op("Gather", rows, positions) : rows;
      rows = feedForward(layer, attend(layer, queries, rows, byText, lengths));
    }
    String read = graph.cast(rows, type, DataType.FLOAT);
    String pooled = graph.op(shape.poolerActivation(), dense(read, shape.pooler(), shape.hidden()));
    graph.output("logits", dense(pooled, shape.classifier(), classes), "read", "classes");
  }

  static Tensor wordTable(Architecture shape, Safetensors weights) {
    String name = shape.embeddings() + "word_embeddings.weight";
    return weights.get(name, weights.get(name).rows(), shape.hidden());
  }

  private String embed(String ids) {
    Tensor words = wordTable(shape, weights);
    // The largest tensor stays as it is stored; only the rows that are used are converted.
    String table = graph.weight(words.type(), words::bytes, words.rows(), words.columns());
    String places =
        graph.op(
            "Slice", positionTable(), graph.longs(0), graph.op("Shape", Map.of("start", 1), ids));
    String norm = shape.embeddings() + "LayerNorm";
    return flatten(
        graph.fused(
            "SkipLayerNormalization",
            Map.of("epsilon", shape.epsilon()),
            graph.cast(graph.op("Gather", table, ids), words.type(), type),
            places,
            vector(norm + ".weight", shape.hidden(), type),
            vector(norm + ".bias", shape.hidden(), type)));
  }

  /** With the first token type's embedding added in, as no input has a second segment. */
  private String positionTable() {
    int hidden = shape.hidden();
    Tensor positions =
        weights.get(
            shape.embeddings() + "position_embeddings.weight",
            shape.firstPosition() + shape.longestInput(),
            hidden);
    @Nullable Tensor types =
        shape.tokenTypes()
            ? weights.get(shape.embeddings() + "token_type_embeddings.weight")
            : null;
    return graph.floats(
        type,
        () -> {
          float[] stored = positions.floats();
          float[] segment = types == null ? new float[hidden] : types.floats();
          float[] table = new float[shape.longestInput() * hidden];
          for (int i = 0; i < table.length; i++) {
            table[i] = stored[shape.firstPosition() * hidden + i] + segment[i % hidden];
          }
          return table;
        },
        shape.longestInput(),
        hidden);
  }

  private String attend(int layer, String queries, String rows, String byText, String lengths) {
    int hidden = shape.hidden();
    String query = shape.layer().query().formatted(layer);
    String key = shape.layer().key().formatted(layer);
    String value = shape.layer().value().formatted(layer);
    String attended =
        graph.fused(
            "MultiHeadAttention",
            Map.of("num_heads", shape.heads()),
            graph.op("Reshape", project(queries, query, hidden, hidden), byText),
            graph.op("Reshape", project(rows, key, hidden, hidden), byText),
            graph.op("Reshape", project(rows, value, hidden, hidden), byText),
            graph.op(
                "Concat",
                Map.of("axis", 0),
                vector(query + ".bias", hidden, type),
                vector(key + ".bias", hidden, type),
                vector(value + ".bias", hidden, type)),
            lengths);
    return addAndNormalize(
        flatten(attended),
        shape.layer().attentionOut().formatted(layer),
        hidden,
        queries,
        shape.layer().attentionNorm().formatted(layer));
  }

  private String feedForward(int layer, String rows) {
    String expand = shape.layer().expand().formatted(layer);
    String wide = project(rows, expand, shape.intermediate(), shape.hidden());
    String bias = vector(expand + ".bias", shape.intermediate(), type);
    String active =
        switch (shape.activation()) {
          case "gelu" -> graph.fused("BiasGelu", Map.of(), wide, bias);
          case "gelu_new", "gelu_pytorch_tanh" -> graph.fused("FastGelu", Map.of(), wide, bias);
          case "relu" -> graph.op("Relu", graph.op("Add", wide, bias));
          default ->
              throw new SetupException(
                  "The activation " + shape.activation() + " needs the model as model.onnx");
        };
    return addAndNormalize(
        active,
        shape.layer().contract().formatted(layer),
        shape.intermediate(),
        rows,
        shape.layer().outputNorm().formatted(layer));
  }

  private String addAndNormalize(
      String rows, String layer, int inputs, String residual, String norm) {
    int hidden = shape.hidden();
    return graph.fused(
        "SkipLayerNormalization",
        Map.of("epsilon", shape.epsilon()),
        project(rows, layer, hidden, inputs),
        residual,
        vector(norm + ".weight", hidden, type),
        vector(norm + ".bias", hidden, type),
        vector(layer + ".bias", hidden, type));
  }

  /** Leaves out the bias, which the fused operator that follows adds. */
  private String project(String rows, String layer, int outputs, int inputs) {
    return products.multiply(rows, weights.get(layer + ".weight", outputs, inputs));
  }

  /** The head is tiny, and always in single precision. */
  private String dense(String rows, String layer, int outputs) {
    Tensor weight = weights.get(layer + ".weight", outputs, shape.hidden());
    String product = Products.floating(graph, DataType.FLOAT).multiply(rows, weight);
    return graph.op("Add", product, vector(layer + ".bias", outputs, DataType.FLOAT));
  }

  private String flatten(String byText) {
    return graph.op("Reshape", byText, graph.longs(-1, shape.hidden()));
  }

  private String vector(String name, int size, DataType as) {
    return graph.floats(as, weights.get(name, size, 1)::floats, size);
  }
}
