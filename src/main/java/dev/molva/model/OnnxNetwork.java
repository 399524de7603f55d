package dev.molva.model;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OnnxValue;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.molva.SetupException;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a session of either a graph that Molva built or a user's export. It owns the session, and
 * frees every tensor of a call before that call returns or throws.
 */
final class OnnxNetwork implements Network, AutoCloseable {
  /** With a single row the CPU takes another kernel, which rounds differently. */
  private static final int FEWEST_READ = 2;

  private final OrtEnvironment environment;
  private final OrtSession session;
  private final boolean pads;

  OnnxNetwork(OrtEnvironment environment, OrtSession session, boolean pads) {
    this.environment = environment;
    this.session = session;
    this.pads = pads;
  }

  @Override
  public boolean pads() {
    return pads;
  }

  @Override
  public List<float[][]> run(List<Sequence> batch) {
    int read = 1;
    if (session.getInputNames().contains(EncoderGraph.POSITIONS)) {
      read = batch.stream().mapToInt(s -> s.positions().length).reduce(FEWEST_READ, Math::max);
    }
    Map<String, OnnxTensor> inputs = new HashMap<>();
    try {
      for (String name : session.getInputNames()) {
        inputs.put(name, input(name, batch, read));
      }
      try (OrtSession.Result result = session.run(inputs)) {
        return split(((OnnxTensor) result.get(0)).getFloatBuffer(), batch, read);
      }
    } catch (OrtException e) {
      throw new IllegalStateException("The model failed: " + e.getMessage(), e);
    } finally {
      OnnxValue.close(inputs);
    }
  }

  private OnnxTensor input(String name, List<Sequence> batch, int read) throws OrtException {
    int texts = batch.size();
    int[] lengths = batch.stream().mapToInt(sequence -> sequence.ids().length).toArray();
    if (name.equals(EncoderGraph.LENGTHS)) {
      return OnnxTensor.createTensor(environment, IntBuffer.wrap(lengths), new long[] {texts});
    }
    int longest = Arrays.stream(lengths).max().orElseThrow();
    boolean positions = name.equals(EncoderGraph.POSITIONS);
    long[] values = new long[texts * (positions ? read : longest)];
    for (int text = 0; text < texts; text++) {
      Sequence sequence = batch.get(text);
      int row = text * longest;
      switch (name) {
        case EncoderGraph.IDS -> System.arraycopy(sequence.ids(), 0, values, row, lengths[text]);
        case EncoderGraph.POSITIONS -> {
          for (int i = 0; i < read; i++) {
            values[text * read + i] =
                (long) row + sequence.positions()[i % sequence.positions().length];
          }
        }
        case "attention_mask" -> Arrays.fill(values, row, row + lengths[text], 1);
        case "token_type_ids" -> {}
        default -> throw new SetupException("model.onnx has an input that Molva lacks: " + name);
      }
    }
    long[] shape = positions ? new long[] {values.length} : new long[] {texts, longest};
    return OnnxTensor.createTensor(environment, LongBuffer.wrap(values), shape);
  }

  private static List<float[][]> split(FloatBuffer logits, List<Sequence> batch, int read) {
    int classes = logits.remaining() / (batch.size() * read);
    List<float[][]> results = new ArrayList<>(batch.size());
    for (int text = 0; text < batch.size(); text++) {
      float[][] rows = new float[batch.get(text).positions().length][classes];
      for (int i = 0; i < rows.length; i++) {
        logits.get((text * read + i) * classes, rows[i]);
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
