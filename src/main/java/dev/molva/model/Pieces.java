package dev.molva.model;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.SetupException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A model's own tokenizer, with no padding and no truncation. Thread-safe until closed. */
final class Pieces implements AutoCloseable {
  static {
    // Left alone, DJL reports to its makers and may download a CUDA build of this library.
    System.setProperty("ai.djl.offline", "true");
    System.setProperty("OPT_OUT_TRACKING", "true");
    System.setProperty("RUST_FLAVOR", "cpu");
    System.setProperty("DJL_CACHE_DIR", Cache.root().resolve("native").toString());
  }

  private final HuggingFaceTokenizer tokenizer;
  private final int vocabularySize;
  private final Function<String, long[]> encoder;

  Pieces(ModelFolder folder) {
    try {
      JsonNode spec =
          folder.has(ModelFolder.TOKENIZER)
              ? folder.json(ModelFolder.TOKENIZER)
              : wordPiece(folder);
      vocabularySize = vocabularySize(spec);
      tokenizer =
          HuggingFaceTokenizer.newInstance(
              new ByteArrayInputStream(spec.toString().getBytes(StandardCharsets.UTF_8)),
              Map.of("padding", "false", "truncation", "false"));
      encoder =
          PiecesByWord.suits(spec)
              ? new PiecesByWord(this::encodeWhole)::encode
              : this::encodeWhole;
    } catch (IOException | RuntimeException e) {
      throw new SetupException("Cannot load the tokenizer of " + folder.name() + ": " + e, e);
    }
    if (encodeWhole("").length != 2) {
      tokenizer.close();
      throw new SetupException(
          "The tokenizer of "
              + folder.name()
              + " must put one special token on each side of a text");
    }
  }

  /** Ids, between the two special tokens. */
  long[] encode(String text) {
    return encoder.apply(text);
  }

  /** The same, straight from the tokenizer. */
  long[] encodeWhole(String text) {
    // The wrapper's encode also copies out spans, masks and strings, none of which is needed.
    long encoding = TokenizersLibrary.LIB.encode(tokenizer.getHandle(), text, true);
    try {
      return TokenizersLibrary.LIB.getTokenIds(encoding);
    } finally {
      TokenizersLibrary.LIB.deleteEncoding(encoding);
    }
  }

  /** One more than the largest id that {@link #encode} can give. */
  int vocabularySize() {
    return vocabularySize;
  }

  @Override
  public void close() {
    tokenizer.close();
  }

  private static int vocabularySize(JsonNode spec) {
    JsonNode vocabulary = spec.path("model").path("vocab");
    int size = vocabulary.size();
    for (JsonNode id : vocabulary) {
      size = Math.max(size, id.asInt() + 1);
    }
    for (JsonNode added : spec.path("added_tokens")) {
      size = Math.max(size, added.path("id").asInt() + 1);
    }
    return size;
  }

  /**
   * What transformers makes of a {@code vocab.txt}, with the same defaults for case and accents.
   */
  private static JsonNode wordPiece(ModelFolder folder) throws IOException {
    JsonNode options = folder.json(ModelFolder.TOKENIZER_CONFIG);
    ObjectNode spec = JsonNodeFactory.instance.objectNode();
    spec.putObject("normalizer")
        .put("type", "BertNormalizer")
        .put("clean_text", true)
        .put("handle_chinese_chars", options.path("tokenize_chinese_chars").asBoolean(true))
        .put("lowercase", options.path("do_lower_case").asBoolean(true))
        .set("strip_accents", options.get("strip_accents"));
    spec.putObject("pre_tokenizer").put("type", "BertPreTokenizer");
    ObjectNode vocabulary =
        spec.putObject("model")
            .put("type", "WordPiece")
            .put("unk_token", "[UNK]")
            .put("continuing_subword_prefix", "##")
            .put("max_input_chars_per_word", 100)
            .putObject("vocab");
    List<String> pieces = Files.readAllLines(folder.path().resolve(ModelFolder.VOCABULARY));
    for (int id = 0; id < pieces.size(); id++) {
      vocabulary.put(pieces.get(id), id);
    }
    ObjectNode around = spec.putObject("post_processor").put("type", "BertProcessing");
    around.putArray("cls").add("[CLS]").add(vocabulary.required("[CLS]"));
    around.putArray("sep").add("[SEP]").add(vocabulary.required("[SEP]"));
    return spec;
  }
}
