package dev.molva.serde;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostFileTest {
  private static final String MESSY = "\uFEFF{\"text\":\"да\"}\r\n\r\n  \n{\"text\":\"нет\"}";

  @TempDir Path folder;

  @Test
  void shouldReadPastAByteOrderMarkAndBlankLines() throws IOException {
    for (byte[] content : List.of(MESSY.getBytes(UTF_8), gzip(MESSY))) {
      List<PostFile.Line> lines = read(content);
      assertThat(lines).map(line -> line.json().get("text").asText()).containsExactly("да", "нет");
      assertThat(lines.get(1).place()).endsWith("posts:4");
    }
  }

  @Test
  void shouldGiveIdsThatDependOnTheFilesContent() throws IOException {
    String id = read("{}".getBytes(UTF_8)).get(0).defaultId();
    assertThat(read("{}".getBytes(UTF_8)).get(0).defaultId()).isEqualTo(id);
    assertThat(read("{} ".getBytes(UTF_8)).get(0).defaultId()).isNotEqualTo(id);
  }

  @Test
  void shouldRefuseAHugeLineAndGoOn() throws IOException {
    List<PostFile.Line> lines = read(("x".repeat(3_000_000) + "\n{}").getBytes(UTF_8));
    assertThatThrownBy(lines.get(0)::json).hasMessageContaining("bytes");
    assertThat(lines.get(1).json()).hasToString("{}");
  }

  @Test
  void shouldNotMisreadAnotherEncoding() throws IOException {
    for (PostFile.Line line : read("{\"text\":\"да\"}\n{\"text\":\"да\"}".getBytes(UTF_16))) {
      assertThatThrownBy(line::json).hasMessageContaining("UTF-8");
    }
  }

  @Test
  void shouldReportAnArchiveThatIsCutShort() {
    assertThatThrownBy(() -> read(Arrays.copyOf(gzip(MESSY), 25)))
        .isInstanceOf(SetupException.class);
  }

  private List<PostFile.Line> read(byte[] content) throws IOException {
    try (PostFile file = new PostFile(Files.write(folder.resolve("posts"), content).toString())) {
      return Stream.generate(file::next).takeWhile(Objects::nonNull).toList();
    }
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
