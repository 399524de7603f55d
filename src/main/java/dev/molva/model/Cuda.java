package dev.molva.model;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.providers.OrtCUDAProviderOptions;
import dev.molva.SetupException;
import dev.molva.model.ModelSettings.Device;
import dev.molva.model.ModelSettings.Precision;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts a session on a CUDA card, or says why it cannot. */
final class Cuda {
  private static final Logger LOG = LoggerFactory.getLogger(Cuda.class);

  private Cuda() {}

  /** Returns whether the session will run on CUDA. Only {@code AUTO} may settle for the CPU. */
  static boolean add(OrtSession.SessionOptions options, ModelSettings settings) {
    if (settings.device() == Device.CPU) {
      return false;
    }
    String obstacle;
    if (settings.precision() == Precision.INT8) {
      obstacle = "int8 runs only on a CPU";
    } else if (!OrtEnvironment.getAvailableProviders().contains(OrtProvider.CUDA)) {
      obstacle = "this build has no libonnxruntime_providers_cuda.so; see docs/models.md";
    } else {
      try (OrtCUDAProviderOptions card = new OrtCUDAProviderOptions(settings.card())) {
        // Those who ask for fp32 want it exact.
        card.add("use_tf32", settings.precision() == Precision.FP32 ? "0" : "1");
        if (settings.cardMemoryMb() > 0) {
          card.add("gpu_mem_limit", String.valueOf((long) settings.cardMemoryMb() << 20));
        }
        options.addCUDA(card);
        return true;
      } catch (OrtException e) {
        obstacle =
            "it needs an NVIDIA driver, card "
                + settings.card()
                + ", and CUDA's libcudart, libcublas and libcurand. ONNX Runtime names any that is"
                + " missing above, and says: "
                + e.getMessage();
      }
    }
    if (settings.device() == Device.CUDA) {
      throw new SetupException("Cannot use CUDA: " + obstacle);
    }
    LOG.info("Choosing the CPU, because {}", obstacle);
    return false;
  }
}
