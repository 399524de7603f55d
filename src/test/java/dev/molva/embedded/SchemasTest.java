package dev.molva.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release adds a folder with its schemas to {@code src/test/resources/schemas}. */
class SchemasTest {
  private static final Path CURRENT = Path.of("schemas");

  static List<Path> released() throws IOException {
    return schemasIn(Path.of("src/test/resources/schemas"));
  }

  static List<Path> current() throws IOException {
    return schemasIn(CURRENT);
  }

  @ParameterizedTest
  @MethodSource("released")
  void shouldReadReleasedDataAndBeReadByReleasedConsumers(Path released) throws IOException {
    Schema now = parse(CURRENT.resolve(released.getFileName()));
    assertThat(Compatibility.FULL.faults(now, List.of(parse(released)))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("current")
  void shouldDocumentEveryField(Path file) throws IOException {
    assertDocumented(parse(file));
  }

  @Test
  void shouldTellTheLevelsApart() {
    Schema bare = SchemaBuilder.record("R").fields().endRecord();
    Schema optional =
        SchemaBuilder.record("R").fields().name("a").type().intType().intDefault(0).endRecord();
    Schema required = SchemaBuilder.record("R").fields().requiredInt("a").endRecord();
    assertThat(refusing(required, List.of(bare, optional)))
        .containsExactly(Compatibility.BACKWARD_TRANSITIVE, Compatibility.FULL_TRANSITIVE);
    assertThat(refusing(bare, List.of(required)))
        .containsExactly(
            Compatibility.FORWARD,
            Compatibility.FULL,
            Compatibility.FORWARD_TRANSITIVE,
            Compatibility.FULL_TRANSITIVE);
    assertThat(refusing(required, List.of(bare))).contains(Compatibility.BACKWARD).hasSize(4);
  }

  private static List<Compatibility> refusing(Schema schema, List<Schema> earlier) {
    return Stream.of(Compatibility.values())
        .filter(level -> !level.faults(schema, earlier).isEmpty())
        .toList();
  }

  private static void assertDocumented(Schema schema) {
    switch (schema.getType()) {
      case UNION -> schema.getTypes().forEach(SchemasTest::assertDocumented);
      case ARRAY -> assertDocumented(schema.getElementType());
      case MAP -> assertDocumented(schema.getValueType());
      case RECORD -> {
        for (Schema.Field field : schema.getFields()) {
          assertThat(field.doc()).as(field.name()).isNotBlank();
          assertDocumented(field.schema());
        }
      }
      default -> {}
    }
  }

  private static List<Path> schemasIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".avsc")).sorted().toList();
    }
  }

  private static Schema parse(Path file) throws IOException {
    return new Schema.Parser().parse(file.toFile());
  }
}
