package dev.molva.model;

/**
 * Which model to run, and how.
 *
 * @param name a bundled model, a folder, or a hub id
 * @param threads how many batches run at once on a CPU
 * @param batchTokens the most tokens in a batch, padding included; 0 for the device's default
 * @param card which CUDA card, counted from 0
 * @param cardMemoryMb the most that weights and batches may take on it; 0 for no limit
 */
public record ModelSettings(
    String name,
    Device device,
    Precision precision,
    int threads,
    int batchTokens,
    int card,
    int cardMemoryMb) {

  public enum Device {
    AUTO,
    CPU,
    CUDA
  }

  /** {@code AUTO} is int8 on a CPU and fp16 on CUDA. */
  public enum Precision {
    AUTO,
    INT8,
    FP16,
    FP32
  }
}
