package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.molva.SetupException;
import dev.molva.model.Safetensors.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A BERT-family classifier as an ONNX graph of fused operators.
 *
 * <p>Activations are a matrix with a row for each token of the batch; {@link BatchInputs} describes
 * the inputs. {@code logits} has a row for each row that is read, and unless the head needs every
 * token, the last layer runs on those alone.
 */
final class EncoderGraph {
  /** No GELU goes further below zero. */
  private static final float GELU_DEPTH = 0.171f;

  private final Graph graph;
  private final Architecture shape;
  private final Safetensors weights;
  private final Parameters parameters;
  private final Products products;
  private final DataType type;
  private final Layout layout;

  EncoderGraph(
      Graph graph, Architecture shape, Safetensors weights, Products products, Layout layout) {
    this.graph = graph;
    this.shape = shape;
    this.weights = weights;
    this.parameters = new Parameters(graph, weights);
    this.products = products;
    this.type = products.type();
    this.layout = layout;
  }

  void build(int classes, boolean convolutional) {
    int hidden = shape.hidden();
    String read = graph.input(BatchInputs.READ, DataType.INT64, "read");
    String rows = embed();
    for (int layer = 0; layer < shape.layers(); layer++) {
      boolean narrow = layer == shape.layers() - 1 && !convolutional;
      rows = feedForward(layer, attend(layer, rows, narrow ? read : null));
    }
    rows = graph.cast(rows, type, DataType.FLOAT);
    String logits;
    if (convolutional) {
      logits = ConvolutionHead.logits(parameters, rows, read, hidden, classes, layout);
    } else {
      String pooled = parameters.dense(rows, shape.pooler(), hidden, hidden);
      logits =
          parameters.dense(
              graph.op(shape.poolerActivation(), pooled), shape.classifier(), classes, hidden);
    }
    graph.output("logits", logits, "read", "classes");
  }

  static Tensor wordTable(Architecture shape, Safetensors weights) {
    String name = shape.embeddings() + "word_embeddings.weight";
    return weights.get(name, weights.get(name).rows(), shape.hidden());
  }

  private String embed() {
    Tensor words = wordTable(shape, weights);
    // The largest tensor stays as it is stored; only the rows that are used are converted.
    String table = graph.weight(words.type(), words::bytes, words.rows(), words.columns());
    String ids = graph.input(BatchInputs.TOKENS, DataType.INT64, "rows");
    String norm = shape.embeddings() + "LayerNorm";
    return graph.fused(
        "SkipLayerNormalization",
        Map.of("epsilon", shape.epsilon()),
        graph.cast(graph.op("Gather", table, ids), words.type(), type),
        graph.op(
            "Gather", positionTable(), graph.input(BatchInputs.PLACES, DataType.INT64, "rows")),
        vector(norm + ".weight", shape.hidden()),
        vector(norm + ".bias", shape.hidden()));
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

  /** Gives the rows that are {@code wanted}, or all of them. */
  private String attend(int layer, String rows, @Nullable String wanted) {
    String own = wanted == null ? rows : graph.op("Gather", rows, wanted);
    String out = shape.layer().attentionOut().formatted(layer);
    String attended;
    String bias;
    if (layout == Layout.PACKED) {
      String all = packedAttention(layer, rows);
      attended = wanted == null ? all : graph.op("Gather", all, wanted);
      bias = vector(out + ".bias", shape.hidden());
    } else {
      attended = evenAttention(layer, own, rows);
      bias = withValueBias(out, shape.layer().value().formatted(layer));
    }
    return addAndNormalize(
        project(attended, out, shape.hidden(), shape.hidden()),
        bias,
        own,
        shape.layer().attentionNorm().formatted(layer));
  }

  /**
   * On a CPU this takes half the time of MultiHeadAttention, which copies its inputs to add their
   * biases. That of the keys moves all of a query's scores alike, and so changes nothing.
   */
  private String evenAttention(int layer, String queries, String rows) {
    String texts = graph.input(BatchInputs.TEXTS, DataType.INT64, "one");
    String byText = graph.op("Concat", Map.of("axis", 0), texts, graph.longs(-1, shape.hidden()));
    String query = shape.layer().query();
    String bias = vector(query.formatted(layer) + ".bias", shape.hidden());
    String attended =
        graph.attention(
            shape.heads(),
            graph.op("Reshape", graph.op("Add", square(queries, query, layer), bias), byText),
            graph.op("Reshape", square(rows, shape.layer().key(), layer), byText),
            graph.op("Reshape", square(rows, shape.layer().value(), layer), byText));
    return graph.op("Reshape", attended, graph.longs(-1, shape.hidden()));
  }

  /** Attention's weights sum to one, so the values' bias can join that of the next product. */
  private String withValueBias(String out, String value) {
    int hidden = shape.hidden();
    Tensor weight = weights.get(out + ".weight", hidden, hidden);
    Tensor own = weights.get(out + ".bias", hidden, 1);
    Tensor ofValues = weights.get(value + ".bias", hidden, 1);
    return graph.floats(
        type,
        () -> {
          float[] bias = own.floats();
          float[] carried = ofValues.floats();
          float[] matrix = weight.floats();
          for (int i = 0; i < matrix.length; i++) {
            bias[i / hidden] += matrix[i] * carried[i % hidden];
          }
          return bias;
        },
        hidden);
  }

  private String packedAttention(int layer, String rows) {
    return graph.fused(
        "PackedMultiHeadAttention",
        Map.of("num_heads", shape.heads()),
        square(rows, shape.layer().query(), layer),
        square(rows, shape.layer().key(), layer),
        square(rows, shape.layer().value(), layer),
        attentionBias(layer),
        graph.input(BatchInputs.PADDED_PLACES, DataType.INT32, "texts", "longest"),
        graph.input(BatchInputs.STARTS, DataType.INT32, "ends"));
  }

  private String square(String rows, String pattern, int layer) {
    return project(rows, pattern.formatted(layer), shape.hidden(), shape.hidden());
  }

  /** The biases of the queries, keys and values, end to end. */
  private String attentionBias(int layer) {
    List<Tensor> parts =
        Stream.of(shape.layer().query(), shape.layer().key(), shape.layer().value())
            .map(name -> weights.get(name.formatted(layer) + ".bias", shape.hidden(), 1))
            .toList();
    return graph.floats(
        type,
        () -> parts.stream().map(Tensor::floats).reduce(new float[0], ArrayUtils::addAll),
        3L * shape.hidden());
  }

  private String feedForward(int layer, String rows) {
    String expand = shape.layer().expand().formatted(layer);
    String wide = project(rows, expand, shape.intermediate(), shape.hidden());
    String bias = vector(expand + ".bias", shape.intermediate());
    String active =
        switch (shape.activation()) {
          case "gelu" ->
              layout == Layout.PACKED
                  ? gelu("BiasGelu", wide, bias)
                  : gelu("Gelu", graph.op("Add", wide, bias));
          case "gelu_new", "gelu_pytorch_tanh" -> gelu("FastGelu", wide, bias);
          case "relu" -> products.rectify(graph.op("Add", wide, bias));
          default ->
              throw new SetupException(
                  "The activation " + shape.activation() + " needs the model as model.onnx");
        };
    String contract = shape.layer().contract().formatted(layer);
    return addAndNormalize(
        project(active, contract, shape.hidden(), shape.intermediate()),
        vector(contract + ".bias", shape.hidden()),
        rows,
        shape.layer().outputNorm().formatted(layer));
  }

  private String gelu(String operator, String... inputs) {
    String active = graph.fused(operator, Map.of(), inputs);
    products.shallow(active, GELU_DEPTH);
    return active;
  }

  private String addAndNormalize(String rows, String bias, String residual, String norm) {
    int hidden = shape.hidden();
    return graph.fused(
        "SkipLayerNormalization",
        Map.of("epsilon", shape.epsilon()),
        rows,
        residual,
        vector(norm + ".weight", hidden),
        vector(norm + ".bias", hidden),
        bias);
  }

  /** Leaves out the bias, which the fused operator that follows adds. */
  private String project(String rows, String layer, int outputs, int inputs) {
    return products.multiply(rows, weights.get(layer + ".weight", outputs, inputs));
  }

  private String vector(String name, int size) {
    return parameters.vector(name, size, type);
  }
}
