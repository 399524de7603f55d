package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import dev.molva.SetupException;
import dev.molva.model.Safetensors.Tensor;
import java.util.Map;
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
    Attention attention = new Attention(parameters, shape, layer, products, layout);
    String own = wanted == null ? rows : graph.op("Gather", rows, wanted);
    return addAndNormalize(
        wanted == null ? attention.ofAll(rows) : attention.ofRead(rows, wanted, own),
        attention.outputBias(),
        own,
        shape.layer().attentionNorm().formatted(layer));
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
