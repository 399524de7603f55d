package dev.molva.model;

import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import dev.molva.SetupException;
import dev.molva.model.ModelSettings.Device;
import dev.molva.model.ModelSettings.Precision;
import java.nio.file.Path;
import java.util.Locale;
import org.apache.commons.codec.digest.DigestUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A checkpoint loaded on a device, in the graph that suits that device. */
record Engine(OnnxNetwork network, Device device, String precision) {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

  /** Raise it when weights are converted in a new way that the graph's own bytes do not show. */
  private static final int CONVERSION = 1;

  /** What a graph is built from. */
  record Checkpoint(ModelFolder folder, String fingerprint, int classes, int vocabularySize) {}

  static Engine load(Checkpoint checkpoint, Device device, Precision precision) {
    OrtEnvironment environment = environment();
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      environment.setTelemetry(false);
      boolean cuda = addCuda(options, device, precision);
      Precision chosen =
          precision != Precision.AUTO ? precision : cuda ? Precision.FP16 : Precision.INT8;
      // Batches run side by side, one to a core, which beats splitting each across cores.
      options.setIntraOpNumThreads(1);
      // Memory plans are kept for each input shape, and shapes here are many.
      options.setMemoryPatternOptimization(false);
      boolean built = checkpoint.folder().has(ModelFolder.WEIGHTS);
      // Eight-bit graphs get no padding at all, so a text's score cannot depend on its batch.
      boolean pads = cuda || chosen == Precision.FP16;
      Path file =
          built
              ? cached(graph(checkpoint, chosen, pads), checkpoint.fingerprint())
              : checkpoint.folder().path().resolve(ModelFolder.EXPORT);
      return new Engine(
          new OnnxNetwork(environment, environment.createSession(file.toString(), options), pads),
          cuda ? Device.CUDA : Device.CPU,
          built ? chosen.name().toLowerCase(Locale.ROOT) : "as exported");
    } catch (OrtException e) {
      throw new SetupException(
          "ONNX Runtime cannot load " + checkpoint.folder().name() + ": " + e.getMessage(), e);
    }
  }

  static OrtEnvironment environment() {
    return OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
  }

  static Graph graph(Checkpoint checkpoint, Precision precision, boolean pads) throws OrtException {
    ModelFolder folder = checkpoint.folder();
    Architecture shape = Architecture.of(folder.json(ModelFolder.CONFIG), folder.name());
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
          case FP32 -> Products.floating(graph, DataType.FLOAT);
          case FP16 -> Products.floating(graph, DataType.FLOAT16);
          default -> new Int8Products(graph, Int8Products.signedWeightsAreExact(environment()));
        };
    new EncoderGraph(graph, shape, weights, products).build(checkpoint.classes(), pads);
    return graph;
  }

  private static Path cached(Graph graph, String fingerprint) {
    String structure = DigestUtils.sha256Hex(graph.model().toByteArray());
    String key = DigestUtils.sha256Hex(CONVERSION + structure + fingerprint).substring(0, 24);
    return Cache.folder("graphs/" + key, graph::write).resolve(Graph.FILE);
  }

  /** Returns whether the session will run on CUDA. Only {@code AUTO} may settle for the CPU. */
  private static boolean addCuda(
      OrtSession.SessionOptions options, Device device, Precision precision) {
    if (device == Device.CPU) {
      return false;
    }
    boolean cudaBuild = OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA);
    String obstacle;
    if (precision == Precision.INT8) {
      obstacle = "int8 runs only on a CPU";
    } else if (!cudaBuild) {
      obstacle =
          "this build has no libonnxruntime_providers_cuda.so. On a host with an NVIDIA driver,"
              + " build with ./mvnw -Pcuda -Dquick -DskipTests package";
    } else {
      try {
        options.addCUDA();
        return true;
      } catch (OrtException e) {
        obstacle =
            "it needs an NVIDIA driver, and CUDA 12's libcudart, libcublas and libcurand. ONNX Runtime names any that is missing above, and says: "
                + e.getMessage();
      }
    }
    if (device == Device.CUDA) {
      throw new SetupException("Cannot use CUDA: " + obstacle);
    }
    if (cudaBuild) {
      LOG.warn("Using the CPU, not CUDA: {}", obstacle);
    }
    return false;
  }
}
