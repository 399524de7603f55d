package dev.molva.model;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import java.lang.reflect.Method;
import org.apache.commons.lang3.reflect.FieldUtils;

/** The process's one ONNX Runtime environment, silent and with telemetry off. */
final class Onnx {
  private static final OrtLoggingLevel LEVEL = OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR;

  static final OrtEnvironment ENVIRONMENT = start();

  private Onnx() {}

  private static OrtEnvironment start() {
    OrtEnvironment environment = OrtEnvironment.getEnvironment(LEVEL);
    try {
      environment.setTelemetry(false);
      keepForGood();
    } catch (OrtException | ReflectiveOperationException e) {
      throw new IllegalStateException("ONNX Runtime did not start", e);
    }
    return environment;
  }

  /**
   * The library frees its environment in a shutdown hook, which crashes any batch still running
   * while Molva stops. The native one counts references, so a second one keeps it. No public call
   * takes one.
   */
  private static void keepForGood() throws ReflectiveOperationException {
    Object api =
        FieldUtils.readStaticField(
            Class.forName("ai.onnxruntime.OnnxRuntime"), "ortApiHandle", true);
    Method create =
        OrtEnvironment.class.getDeclaredMethod("createHandle", long.class, int.class, String.class);
    create.setAccessible(true);
    create.invoke(null, api, LEVEL.getValue(), OrtEnvironment.DEFAULT_NAME);
  }
}
