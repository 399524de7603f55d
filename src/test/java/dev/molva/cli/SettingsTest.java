package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import dev.molva.model.ModelSettings.Device;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @Test
  void shouldPreferOptionsToTheEnvironmentToTheFile(@TempDir Path folder) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("molva.properties"),
            "\uFEFFmolva.model=файл \nmolva.device=cpu\nmolva.zone=UTC\nproducer.linger.ms=5\nbootstrap.servers=a:1");
    Map<String, String> environment =
        Map.of(
            "MOLVA_DEVICE",
            "CUDA",
            "MOLVA_ZONE",
            "Asia/Omsk",
            "MOLVA_BOOTSTRAP_SERVERS",
            "b:2",
            "MOLVA_SERVICE_HOST",
            "x",
            "HOME",
            "x");
    Settings settings =
        new Settings(Sources.merge(file, environment, Map.of("molva.zone", "Europe/Moscow")));
    assertThat(settings.text(Setting.MODEL)).isEqualTo("файл");
    assertThat(settings.choice(Setting.DEVICE, Device.class)).isEqualTo(Device.CUDA);
    assertThat(settings.zone()).hasToString("Europe/Moscow");
    assertThat(settings.kafka())
        .isEqualTo(Map.of("bootstrap.servers", "b:2", "producer.linger.ms", "5"));
    assertThat(settings.topics().inputs()).containsExactly("molva.tweets", "molva.reviews");
  }

  @ParameterizedTest
  @CsvSource({
    "bootstrap.server, bootstrap.servers",
    "model, molva.model",
    "molva.treads, molva.threads"
  })
  void shouldSuggestTheNearestKey(String key, String nearest) {
    assertThatThrownBy(() -> Sources.merge(null, Map.of(), Map.of(key, "secret")))
        .isInstanceOf(SetupException.class)
        .hasMessage("Unknown setting " + key + ". Did you mean " + nearest + "?");
  }

  @Test
  void shouldSayWhatAValueMayBe() {
    Settings settings = new Settings(Map.of("molva.device", "gpu", "molva.http.port", "70000"));
    assertThatThrownBy(() -> settings.choice(Setting.DEVICE, Device.class))
        .hasMessageContaining("auto, cpu, cuda");
    assertThatThrownBy(() -> settings.port(Setting.HTTP_PORT)).hasMessageContaining("0 to 65535");
  }

  @Test
  void shouldDocumentEverySetting() throws IOException {
    String manual = Files.readString(Path.of("docs/configuration.md"));
    assertThat(Setting.values())
        .allSatisfy(setting -> assertThat(manual).contains("`" + setting.key + "`"));
  }
}
