package dev.molva.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.molva.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** A Hugging Face folder that has the files Molva needs. */
record ModelFolder(String name, Path path) {
  static final String CONFIG = "config.json";
  static final String TOKENIZER = "tokenizer.json";
  static final String TOKENIZER_CONFIG = "tokenizer_config.json";
  static final String VOCABULARY = "vocab.txt";
  static final String WEIGHTS = "model.safetensors";
  static final String EXPORT = "model.onnx";

  /** Tries {@code name} as a bundled model, then as a folder, then as a hub id. */
  static ModelFolder find(String name) {
    Path bundled = Path.of(System.getProperty("molva.home", "."), "models", name);
    Path given = Path.of(name).toAbsolutePath().normalize();
    ModelFolder folder;
    if (name.matches("[\\w-]+") && Files.exists(bundled.resolve(CONFIG))) {
      folder = new ModelFolder(name, bundled);
    } else if (Files.isDirectory(given)) {
      folder = new ModelFolder(String.valueOf(given.getFileName()), given);
    } else if (Hub.ID.matcher(name).matches() && !Files.isDirectory(given.resolveSibling(""))) {
      folder = new ModelFolder(name, new Hub(name, System.getenv()).folder());
    } else {
      throw new SetupException(
          "No model is named "
              + name
              + ". Give default, a folder, or a hub id such as owner/name.");
    }
    if (!folder.has(CONFIG)) {
      throw new SetupException(
          folder.path + " has no " + CONFIG + ", so it is not a model's folder");
    }
    if (!folder.has(WEIGHTS) && !folder.has(EXPORT)) {
      throw needsConversion(folder.path.toString(), WEIGHTS);
    }
    if (!folder.has(TOKENIZER) && !folder.has(VOCABULARY)) {
      throw needsConversion(folder.path.toString(), TOKENIZER);
    }
    return folder;
  }

  static SetupException needsConversion(String model, String missing) {
    return new SetupException(
        """
        %1$s has no %2$s. Molva reads neither .bin weights, which can hold code, nor raw \
        SentencePiece or BPE files. Convert it once, then pass --model converted:
          pip install torch transformers sentencepiece protobuf
          python -c "import sys, transformers as t; [c.from_pretrained(sys.argv[1])\
        .save_pretrained('converted') for c in (t.AutoModelForSequenceClassification, \
        t.AutoTokenizer)]" '%1$s'\
        """
            .formatted(model, missing));
  }

  boolean has(String file) {
    return Files.isRegularFile(path.resolve(file));
  }

  /** A missing node if there is no such file. */
  JsonNode json(String file) {
    try {
      return has(file)
          ? new ObjectMapper().readTree(path.resolve(file).toFile())
          : MissingNode.getInstance();
    } catch (IOException e) {
      throw new SetupException("Cannot read " + path.resolve(file) + ": " + e.getMessage(), e);
    }
  }

  /** A hash of every file that affects scores. */
  String fingerprint() {
    MessageDigest digest = DigestUtils.getSha256Digest();
    for (String file : List.of(CONFIG, TOKENIZER, TOKENIZER_CONFIG, VOCABULARY, WEIGHTS, EXPORT)) {
      try {
        if (has(file)) {
          DigestUtils.updateDigest(digest, path.resolve(file));
        }
      } catch (IOException e) {
        throw new SetupException("Cannot read " + path.resolve(file) + ": " + e, e);
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
