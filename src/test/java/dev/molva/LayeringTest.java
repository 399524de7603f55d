package dev.molva;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class LayeringTest {
  private static final List<String> LAYERS =
      List.of(
              "",
              ".text",
              ".morph",
              ".lexicon",
              ".brand",
              ".model",
              ".scoring",
              ".serde",
              ".feed",
              ".alert",
              ".stream",
              ".embedded",
              ".replay",
              ".bench",
              ".dashboard",
              ".web",
              ".cli")
          .stream()
          .map(name -> "dev.molva" + name)
          .toList();
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.molva");

  @Test
  void shouldImportOnlyFromEarlierLayers() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(LAYERS.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(LAYERS.subList(i + 1, LAYERS.size()).toArray(String[]::new))
          .check(CLASSES);
    }
  }

  @Test
  void shouldKeepKafkaAndAvroOutOfScoring() {
    noClasses()
        .that()
        .resideInAnyPackage(
            LAYERS.subList(0, LAYERS.indexOf("dev.molva.serde")).toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.kafka..", "kafka..", "org.apache.avro..")
        .check(CLASSES);
  }
}
