package dev.molva.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.SetupException;

/**
 * An encoder's sizes and tensor names. The supported families compute the same thing, and differ
 * only in what is held here.
 *
 * @param firstPosition the row of the position table that the first token uses
 * @param longestInput in tokens
 * @param pooler the dense layer between the encoder and the classifier
 */
record Architecture(
    String embeddings,
    boolean tokenTypes,
    int firstPosition,
    int longestInput,
    int layers,
    int hidden,
    int heads,
    int intermediate,
    String activation,
    float epsilon,
    LayerNames layer,
    String pooler,
    String poolerActivation,
    String classifier) {

  Architecture {
    if (heads < 1 || hidden % heads != 0) {
      throw new SetupException(
          "config.json: a hidden size of "
              + hidden
              + " cannot be shared among "
              + heads
              + " attention heads");
    }
  }

  /** Name patterns that take the layer's number. */
  record LayerNames(
      String query,
      String key,
      String value,
      String attentionOut,
      String attentionNorm,
      String expand,
      String contract,
      String outputNorm) {}

  static Architecture of(JsonNode config, String model) {
    String type = config.path("model_type").asText("bert");
    if (!config.path("position_embedding_type").asText("absolute").equals("absolute")) {
      throw new SetupException(model + " has relative positions; export it as model.onnx");
    }
    return switch (type) {
      case "bert" -> bert(config, "bert", 0, "bert.pooler.dense", "classifier");
      case "roberta", "xlm-roberta" ->
          bert(config, "roberta", firstPosition(config), "classifier.dense", "classifier.out_proj");
      case "distilbert" -> distilBert(config);
      default ->
          throw new SetupException(
              model
                  + " is of type "
                  + type
                  + ". Molva builds BERT, RoBERTa, XLM-R and DistilBERT; export any other as"
                  + " model.onnx, in a folder with no model.safetensors.");
    };
  }

  /** The most tokens that a model of any type takes. */
  static int longestInput(JsonNode config) {
    return config.path("max_position_embeddings").asInt(512) - firstPosition(config);
  }

  private static int firstPosition(JsonNode config) {
    boolean roberta = config.path("model_type").asText().endsWith("roberta");
    return roberta ? config.path("pad_token_id").asInt(1) + 1 : 0;
  }

  private static Architecture bert(
      JsonNode config, String root, int firstPosition, String pooler, String classifier) {
    String layer = root + ".encoder.layer.%d.";
    return new Architecture(
        root + ".embeddings.",
        true,
        firstPosition,
        longestInput(config),
        config.path("num_hidden_layers").asInt(12),
        config.path("hidden_size").asInt(768),
        config.path("num_attention_heads").asInt(12),
        config.path("intermediate_size").asInt(3072),
        config.path("hidden_act").asText("gelu"),
        (float) config.path("layer_norm_eps").asDouble(1e-12),
        new LayerNames(
            layer + "attention.self.query",
            layer + "attention.self.key",
            layer + "attention.self.value",
            layer + "attention.output.dense",
            layer + "attention.output.LayerNorm",
            layer + "intermediate.dense",
            layer + "output.dense",
            layer + "output.LayerNorm"),
        pooler,
        "Tanh",
        classifier);
  }

  private static Architecture distilBert(JsonNode config) {
    String layer = "distilbert.transformer.layer.%d.";
    return new Architecture(
        "distilbert.embeddings.",
        false,
        0,
        longestInput(config),
        config.path("n_layers").asInt(6),
        config.path("dim").asInt(768),
        config.path("n_heads").asInt(12),
        config.path("hidden_dim").asInt(3072),
        config.path("activation").asText("gelu"),
        1e-12f,
        new LayerNames(
            layer + "attention.q_lin",
            layer + "attention.k_lin",
            layer + "attention.v_lin",
            layer + "attention.out_lin",
            layer + "sa_layer_norm",
            layer + "ffn.lin1",
            layer + "ffn.lin2",
            layer + "output_layer_norm"),
        "pre_classifier",
        "Relu",
        "classifier");
  }
}
