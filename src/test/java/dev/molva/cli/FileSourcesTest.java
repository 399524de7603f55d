package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows of files are versions of one post. */
class FileSourcesTest {
  private static final Settings DEFAULTS = new Settings(Map.of());

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"1", "57"})
  void shouldRefuseFilesThatGiveOneIdToDifferentPosts(String id) throws IOException {
    String one = write("shop/export.csv", "id,date,text\n" + id + ",2026-03-01,good");
    String other = write("app/export.csv", "id,date,text\n" + id + ",2026-02-11,bad");
    assertThatThrownBy(() -> IdClashes.refuse(List.of(one, other), DEFAULTS))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(one, other, "--source");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,date,text\n57,01.03.2026,edited",
        "id,text\n57,edited",
        "id,date,text,deleted\n57,2026-03-02,,true",
        "id,date,text,source\n57,2026-03-02,moved,tweet",
        "id,date,text\n57,never,a bad row\n58,2026-03-02,one\n58,2026-03-03,one again"
      })
  void shouldLetALaterFileEditAnEarlierOne(String later) throws IOException {
    List<String> files =
        List.of(write("a.csv", "id,date,text\n57,2026-03-01,good"), write("b.csv", later));
    assertThatCode(() -> IdClashes.refuse(files, DEFAULTS)).doesNotThrowAnyException();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,review,deleted\n57,good,\n57,,true",
        "id,review,deleted\n57,,true\n57,good,",
        "review_id,text,deleted\n57,good,\n57,,true",
        "id,content,review_title\n57,good,Nice\n57,edited,",
        "{'id':57,'review':'good'}\n{'id':57,'deleted':true}",
        "{'review_id':57,'text':'good'}\n{'review_id':57,'deleted':true}"
      })
  void shouldGiveAPostsVersionsOneKey(String content) throws IOException {
    List<String> keys = new ArrayList<>();
    new Rows(DEFAULTS, null)
        .read(write("posts", content.replace('\'', '"')), row -> keys.add(row.post().key()));
    assertThat(keys).hasSize(2).containsOnly(keys.get(0));
  }

  private String write(String name, String content) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content).toString();
  }
}
