package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.SetupException;
import dev.molva.model.ModelSettings.Device;
import dev.molva.model.ModelSettings.Precision;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.codec.digest.DigestUtils;

/** A checkpoint loaded on a device, in the graph that suits that device. */
record Engine(OnnxNetwork network, Device device, String precision) {

  /** Raise it when weights are converted in a new way that the graph's own bytes do not show. */
  private static final int CONVERSION = 1;

  /** What a graph is built from. */
  record Checkpoint(ModelFolder folder, String fingerprint, int classes, int vocabularySize) {}

  static Engine load(Checkpoint checkpoint, ModelSettings settings) {
    Precision precision = settings.precision();
    OrtEnvironment environment = Onnx.ENVIRONMENT;
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {

      boolean cuda = Cuda.add(options, settings);
      Precision chosen =
          precision != Precision.AUTO ? precision : cuda ? Precision.FP16 : Precision.INT8;
      // Batches run side by side, one to a core, which beats splitting each across cores.
      options.setIntraOpNumThreads(1);
      // Memory plans are kept for each input shape, and shapes here are many.
      options.setMemoryPatternOptimization(false);
      // On a CPU, Add and Gelu take two thirds of the time of the BiasGelu that they would become.
      options.addConfigEntry("optimization.disable_specified_optimizers", "BiasGeluFusion");
      boolean built = checkpoint.folder().has(ModelFolder.WEIGHTS);
      Layout layout = !cuda ? Layout.EVEN : built ? Layout.PACKED : Layout.PADDED;
      if (layout == Layout.PACKED) {
        // Otherwise ONNX Runtime would run on the CPU, in silence, any node that the card cannot.
        options.addConfigEntry("session.disable_cpu_ep_fallback", "1");
      }
      Path file =
          built
              ? cached(graph(checkpoint, chosen, layout), checkpoint.fingerprint())
              : checkpoint.folder().path().resolve(ModelFolder.EXPORT);
      return new Engine(
          new OnnxNetwork(environment, environment.createSession(file.toString(), options), layout),
          cuda ? Device.CUDA : Device.CPU,
          built ? chosen.name().toLowerCase(Locale.ROOT) : "as exported");
    } catch (OrtException e) {
      throw new SetupException(
          "ONNX Runtime cannot load " + checkpoint.folder().name() + ": " + e.getMessage(), e);
    }
  }

  static Graph graph(Checkpoint checkpoint, Precision precision, Layout layout)
      throws OrtException {
    ModelFolder folder = checkpoint.folder();
    JsonNode config = folder.json(ModelFolder.CONFIG);
    Architecture shape = Architecture.of(config, folder.name());
    Safetensors weights = new Safetensors(folder.path().resolve(ModelFolder.WEIGHTS));
    int embedded = EncoderGraph.wordTable(shape, weights).rows();
    if (checkpoint.vocabularySize() > embedded) {
      throw new SetupException(
          "The tokenizer of %s has %d pieces but its weights have %d: they are of different models"
              .formatted(folder.name(), checkpoint.vocabularySize(), embedded));
    }
    Graph graph = new Graph();
    Products products =
        switch (precision) {
          case FP32 -> new FloatProducts(graph, DataType.FLOAT);
          case FP16 -> new FloatProducts(graph, DataType.FLOAT16);
          default -> new Int8Products(graph, Int8Products.signedWeightsAreExact(Onnx.ENVIRONMENT));
        };
    new EncoderGraph(graph, shape, weights, products, layout)
        .build(checkpoint.classes(), config.path("molva").path("head").asText().equals("cnn"));
    return graph;
  }

  private static Path cached(Graph graph, String fingerprint) {
    String structure = DigestUtils.sha256Hex(graph.model().toByteArray());
    String key = DigestUtils.sha256Hex(CONVERSION + structure + fingerprint).substring(0, 24);
    return Cache.folder("graphs/" + key, graph::write).resolve(Graph.FILE);
  }
}
