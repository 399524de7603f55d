package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.replay.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplaySetupTest {
  @TempDir Path folder;
  private Path brands;
  private Plan plan;

  @BeforeEach
  void begin() throws IOException {
    brands = Files.writeString(folder.resolve("brands.yaml"), "one");
    Settings settings =
        new Settings(
            Map.of(
                "molva.model", "other",
                "molva.brands", brands.toString(),
                "molva.http.token", "secret",
                "molva.alerts.webhook", "secret",
                "sasl.jaas.config", "secret"));
    Plan.Setup setup = ReplaySetup.of(settings, "other@1");
    plan = new Plan("a", new Plan.Range(null, null), setup, 0, Map.of(), Plan.Stage.UNFINISHED, 0);
  }

  @Test
  void shouldKeepNoSecret() {
    assertThat(plan.toString()).doesNotContain("secret");
  }

  @Test
  void shouldResumeWithItsOwnSettingsOnOtherHardwareAndFromMovedFiles() throws IOException {
    Path moved = Files.move(brands, folder.resolve("moved.yaml"));
    Settings resumed =
        resume(Map.of("molva.threads", "1", "molva.brands", moved.toString()), "other@1");
    assertThat(resumed.text(Setting.MODEL)).isEqualTo("other");
  }

  @Test
  void shouldRefuseToMixTheResultsOfTwoSetups() throws IOException {
    assertThatThrownBy(() -> resume(Map.of(), "other@2")).hasMessageContaining("molva.model=other");
    assertThatThrownBy(() -> resume(Map.of("molva.field.text", "body"), "other@1"))
        .hasMessageContaining("molva.field.text");
    Files.writeString(brands, "two");
    assertThatThrownBy(() -> resume(Map.of(), "other@1")).hasMessageContaining("molva.brands");
  }

  private Settings resume(Map<String, String> given, String modelId) {
    Settings settings = ReplaySetup.restore(new Settings(given), plan);
    ReplaySetup.requireUnchanged(plan, ReplaySetup.of(settings, modelId));
    return settings;
  }
}
