package dev.molva.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * One stage's figures.
 *
 * @param latenciesMs for each thing that was timed, its percentiles
 * @param residentMib of the whole process as the stage ended; 0 on systems other than Linux
 */
public record Measurement(
    String stage,
    int posts,
    long postsPerSecond,
    long tokensPerSecond,
    Map<String, Percentiles> latenciesMs,
    long residentMib) {
  private static final Path STATUS = Path.of("/proc/self/status");

  /** In milliseconds. */
  public record Percentiles(double p50, double p95, double p99) {
    static Percentiles of(long[] nanos) {
      long[] sorted = Arrays.stream(nanos).sorted().toArray();
      return new Percentiles(at(sorted, 0.5), at(sorted, 0.95), at(sorted, 0.99));
    }

    private static double at(long[] sorted, double share) {
      return Math.round(sorted[(int) Math.ceil(share * sorted.length) - 1] / 1e3) / 1e3;
    }
  }

  static Measurement of(String stage, int posts, double tokens, long nanos) {
    return new Measurement(
        stage,
        posts,
        Math.round(posts * 1e9 / nanos),
        Math.round(tokens * 1e9 / nanos),
        Map.of(),
        resident());
  }

  Measurement with(String timed, long[] nanos) {
    Map<String, Percentiles> all = new LinkedHashMap<>(latenciesMs);
    all.put(timed, Percentiles.of(nanos));
    return new Measurement(stage, posts, postsPerSecond, tokensPerSecond, all, residentMib);
  }

  private static long resident() {
    try {
      return Files.exists(STATUS)
          ? Files.readAllLines(STATUS).stream()
                  .filter(line -> line.startsWith("VmRSS"))
                  .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                  .sum()
              / 1024
          : 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
