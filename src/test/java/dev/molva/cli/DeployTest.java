package dev.molva.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import kafka.server.KafkaConfig;
import org.junit.jupiter.api.Test;

class DeployTest {
  @Test
  void everyVariableIsASetting() throws IOException {
    assertThat(DeployFiles.find("\\bMOLVA_[A-Z0-9_]+"))
        .contains("MOLVA_GROUP_INSTANCE_ID", "MOLVA_DATA_DIR", "MOLVA_ZONE")
        .allSatisfy(
            name ->
                assertThat(Sources.merge(null, Map.of(name, "value"), Map.of()))
                    .as(name)
                    .hasSize(1));
  }

  @Test
  void everyKeyIsASetting() throws IOException {
    assertThat(DeployFiles.find("(?<![\\w./-])molva(\\.[a-z]+)+"))
        .contains("molva.batch.tokens")
        .allSatisfy(
            key ->
                assertThatCode(() -> Sources.merge(null, Map.of(), Map.of(key, "value")))
                    .doesNotThrowAnyException());
  }

  @Test
  void kafkaAcceptsTheSettingsOfComposesBroker() throws IOException {
    Properties properties = new Properties();
    for (Map.Entry<String, JsonNode> variable :
        DeployFiles.tree("compose.yaml").at("/services/kafka/environment").properties()) {
      String name = variable.getKey().replaceFirst("^KAFKA_", "");
      properties.put(name.toLowerCase(Locale.ROOT).replace('_', '.'), variable.getValue().asText());
    }
    assertThat(properties.stringPropertyNames())
        .isNotEmpty()
        .isSubsetOf(KafkaConfig.fromProps(properties, false).values().keySet());
  }

  @Test
  void composePublishesPortsOnLoopbackOnly() throws IOException {
    assertThat(DeployFiles.tree("compose.yaml").findValues("ports"))
        .isNotEmpty()
        .allSatisfy(
            ports ->
                assertThat(ports)
                    .allSatisfy(port -> assertThat(port.asText()).startsWith("127.0.0.1:")));
  }
}
