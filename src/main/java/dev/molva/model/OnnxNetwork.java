package dev.molva.model;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a session of either a graph that Molva built or a user's export. It owns the session, and
 * frees every tensor of a call before that call returns or throws.
 */
final class OnnxNetwork implements Network, AutoCloseable {
  private final OrtEnvironment environment;
  private final OrtSession session;
  private final Layout layout;

  OnnxNetwork(OrtEnvironment environment, OrtSession session, Layout layout) {
    this.environment = environment;
    this.session = session;
    this.layout = layout;
  }

  @Override
  public boolean mixesLengths() {
    return layout != Layout.EVEN;
  }

  @Override
  public List<float[][]> run(List<Sequence> batch) {
    BatchInputs source = new BatchInputs(environment, batch);

    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        inputs.put(name, source.tensor(name));
      }
      try (OrtSession.Result result =
          layout == Layout.EVEN ? session.run(inputs) : runAlone(inputs)) {
        return split((OnnxTensor) result.get(0), batch);
      }
    } catch (OrtException e) {
      throw new IllegalStateException("The model failed: " + e.getMessage(), e);
    } finally {
      OnnxValue.close(inputs);
    }
  }

  /**
   * One batch fills a card. Runs that overlap each take a stream of their own, and what a stream
   * holds when its run is out of memory is lost to the others, so that not even one text fits.
   */
  private synchronized OrtSession.Result runAlone(Map<String, OnnxTensor> inputs)
      throws OrtException {
    return session.run(inputs);
  }

  private static List<float[][]> split(OnnxTensor output, List<Sequence> batch) {
    long[] shape = output.getInfo().getShape();
    int classes = (int) shape[shape.length - 1];
    FloatBuffer logits = output.getFloatBuffer();
    List<float[][]> results = new ArrayList<>(batch.size());
    for (Sequence text : batch) {
      float[][] rows = new float[text.positions().length][classes];
      for (float[] row : rows) {
        logits.get(row);
      }
      results.add(rows);
    }
    return results;
  }

  @Override
  public void close() {
    try {
      session.close();
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }
}
