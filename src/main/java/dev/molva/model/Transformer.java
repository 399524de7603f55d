package dev.molva.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.SetupException;
import dev.molva.model.ModelSettings.Device;
import dev.molva.model.Network.Sequence;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Hugging Face checkpoint on ONNX Runtime, behind the one batcher that all its callers share. */
public final class Transformer implements Model {
  private static final Logger LOG = LoggerFactory.getLogger(Transformer.class);
  private static final long NO_MARKER = -1;
  private static final int CPU_BATCH_TOKENS = 512;
  private static final int CUDA_BATCH_TOKENS = 16_384;

  /** The others prepare their batches and hand on their results while one's is on the card. */
  private static final int CUDA_RUNNERS = 3;

  private final Focus focus;
  private final String id;
  private final Classes classes;
  private final int windowTokens;
  private final Pieces pieces;
  private final long marker;
  private final Engine engine;
  private final Batcher batcher;

  public Transformer(ModelSettings settings, MeterRegistry meters) {
    ModelFolder folder = ModelFolder.find(settings.name());
    JsonNode config = folder.json(ModelFolder.CONFIG);
    String fingerprint = folder.fingerprint();
    id = folder.name() + "@" + fingerprint.substring(0, 6);
    classes = Classes.of(config.path("id2label"), folder.name());
    focus = Focus.of(config.path("molva"));
    int longest = Architecture.longestInput(config);
    windowTokens = Math.min(longest, config.path("molva").path("window_tokens").asInt(longest));
    pieces = new Pieces(folder);
    try {
      // An export has an output for the whole text only.
      boolean marked = config.path("molva").has("brand_marker") && folder.has(ModelFolder.WEIGHTS);
      marker = marked ? markerId(folder) : NO_MARKER;
      engine =
          Engine.load(
              new Engine.Checkpoint(
                  folder, fingerprint, classes.labels().size(), pieces.vocabularySize()),
              settings);
    } catch (RuntimeException e) {
      pieces.close();
      throw e;
    }
    boolean cuda = engine.device() == Device.CUDA;
    int defaultTokens = cuda ? CUDA_BATCH_TOKENS : CPU_BATCH_TOKENS;
    int batchTokens = settings.batchTokens() > 0 ? settings.batchTokens() : defaultTokens;
    batcher =
        new Batcher(
            engine.network(), cuda ? CUDA_RUNNERS : settings.threads(), batchTokens, meters);
    if (cuda) {
      warmUp(batchTokens);
    }
    String device = engine.device().name().toLowerCase(Locale.ROOT);
    Gauge.builder("molva.model.loaded", () -> 1)
        .tags("model", id, "device", device, "precision", engine.precision())
        .register(meters);
    LOG.info("Model {} runs on {} ({})", id, device, engine.precision());
  }

  /**
   * Loads the kernels and takes the memory for the largest batch now, and not under the first load.
   */
  private void warmUp(int batchTokens) {
    Sequence longest = new Sequence(new long[windowTokens], new int[] {0});
    try {
      Stream.generate(() -> batcher.submit(longest))
          .limit((CUDA_RUNNERS + 2L) * Math.max(1, batchTokens / windowTokens))
          .toList()
          .forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      close();
      throw new SetupException(
          id + " cannot run on this card, or within molva.cuda.memory.mb: " + e.getMessage(), e);
    }
  }

  private long markerId(ModelFolder folder) {
    long[] ids = pieces.encode(MARKER);
    if (ids.length != 3 || ids[1] == pieces.encode("\uE000")[1]) {
      throw new SetupException("The tokenizer of " + folder.name() + " lacks the token " + MARKER);
    }
    return ids[1];
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public boolean readsMarkers() {
    return marker != NO_MARKER;
  }

  @Override
  public Focus focus() {
    return focus;
  }

  @Override
  public CompletableFuture<Reading> read(String text) {
    List<CompletableFuture<float[][]>> windows =
        windows(pieces.encode(text)).stream().map(batcher::submit).toList();
    return CompletableFuture.allOf(windows.toArray(CompletableFuture<?>[]::new))
        .thenApply(
            done ->
                new WindowedReading(
                    classes, windows.stream().map(CompletableFuture::join).toList()));
  }

  /** Equal parts, each between the special tokens. Training cuts texts in the same way. */
  private List<Sequence> windows(long[] ids) {
    long body = ids.length - 2L;
    int count = (int) Math.max(1, (body + windowTokens - 3) / (windowTokens - 2));
    List<Sequence> windows = new ArrayList<>(count);
    for (int n = 0; n < count; n++) {
      int from = (int) (body * n / count);
      long[] window = new long[(int) (body * (n + 1) / count) - from + 2];
      System.arraycopy(ids, from, window, 0, window.length);
      window[0] = ids[0];
      window[window.length - 1] = ids[ids.length - 1];
      int[] positions =
          IntStream.range(0, window.length).filter(i -> i == 0 || window[i] == marker).toArray();
      windows.add(new Sequence(window, positions));
    }
    return windows;
  }

  /** No call to {@link #read} may be under way. */
  @Override
  public void close() {
    batcher.close();
    engine.network().close();
    pieces.close();
  }
}
