package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
  @ParameterizedTest
  @ValueSource(strings = {"# Our settings\r\n", "\r\n", "  "})
  void shouldReadWhateverFollowsAByteOrderMark(String start, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("a"), "\uFEFF" + start + "molva.zone=UTC\r\n");
    assertThat(Sources.merge(file, Map.of(), Map.of())).isEqualTo(Map.of("molva.zone", "UTC"));
  }
}
