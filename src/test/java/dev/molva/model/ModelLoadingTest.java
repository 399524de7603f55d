package dev.molva.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.molva.SetupException;
import dev.molva.model.ModelSettings.Device;
import dev.molva.model.ModelSettings.Precision;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelLoadingTest {
  @TempDir Path folder;

  @BeforeEach
  void copyACheckpoint() throws IOException {
    FileUtils.copyDirectory(Path.of(Checkpoints.path("bert")).toFile(), folder.toFile());
  }

  @Test
  void shouldSayHowToConvertBinWeights() throws IOException {
    Files.move(folder.resolve("model.safetensors"), folder.resolve("pytorch_model.bin"));
    assertRefused("save_pretrained");
  }

  @Test
  void shouldRefuseAVocabularyOfAnotherModel() throws IOException {
    Path vocabulary = folder.resolve("vocab.txt");
    Files.writeString(vocabulary, Files.readString(vocabulary) + "more\n".repeat(400));
    assertRefused("different models");
  }

  @Test
  void shouldRefuseWeightsThatAreCutShort() throws IOException {
    Path weights = folder.resolve("model.safetensors");
    Files.write(weights, Arrays.copyOf(Files.readAllBytes(weights), 9000));
    assertRefused("not a whole safetensors file");
  }

  @ParameterizedTest
  @CsvSource({
    "NEUTRAL, LABEL_0, id2label",
    "\"num_attention_heads\": 4, \"num_attention_heads\": 5, 5 attention heads",
    "id2label, other, not a sentiment classifier",
    "\"bert\", \"gpt2\", model.onnx",
    "\"intermediate_size\": 48, \"intermediate_size\": 64, config.json calls for"
  })
  void shouldNameTheFaultInAConfig(String from, String to, String message) throws IOException {
    Path config = folder.resolve("config.json");
    Files.writeString(config, Files.readString(config).replace(from, to));
    assertRefused(message);
  }

  @Test
  void shouldRunOnCudaOrNotAtAllWhenAskedForIt() {
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    try {
      new Transformer(
              new ModelSettings(folder.toString(), Device.CUDA, Precision.AUTO, 1, 0, 0, 0), meters)
          .close();
      assertThat(meters.get("molva.model.loaded").gauge().getId().getTag("device"))
          .isEqualTo("cuda");
    } catch (SetupException e) {
      assertThat(e).hasMessageStartingWith("Cannot use CUDA");
    }
  }

  @Test
  void shouldDownloadFromTheHubOnce() throws IOException {
    HttpServer hub =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    String id = "owner/" + UUID.randomUUID();
    String prefix = "/" + id + "/resolve/main/";
    hub.createContext(
        prefix,
        exchange -> {
          try (exchange) {
            Path file =
                folder.resolve(exchange.getRequestURI().getPath().substring(prefix.length()));
            exchange.sendResponseHeaders(
                Files.exists(file) ? 200 : 404, Files.exists(file) ? Files.size(file) : -1);
            if (Files.exists(file)) {
              Files.copy(file, exchange.getResponseBody());
            }
          }
        });
    hub.start();
    Map<String, String> environment =
        Map.of("HF_ENDPOINT", "http://127.0.0.1:" + hub.getAddress().getPort());
    try {
      assertThatThrownBy(new Hub("owner/missing", environment)::folder)
          .hasMessageContaining("no such model");
      new Hub(id, environment).folder();
    } finally {
      hub.stop(0);
    }
    assertThat(new ModelFolder(id, new Hub(id, environment).folder()).fingerprint())
        .isEqualTo(new ModelFolder(id, folder).fingerprint());
  }

  private void assertRefused(String message) {
    assertThatThrownBy(() -> Checkpoints.load(folder.toString(), Precision.AUTO))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }
}
