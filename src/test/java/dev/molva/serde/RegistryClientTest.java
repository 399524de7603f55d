package dev.molva.serde;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.molva.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.errors.RetriableException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryClientTest {
  @AutoClose private final StubRegistry server;
  private final RegistryClient client;

  RegistryClientTest() throws IOException {
    server = new StubRegistry();
    client =
        new RegistryClient(
            Map.of("schema.registry.url", server.url().replace("//", "//me:secret@") + "/"));
  }

  @Test
  void shouldRegisterAndFetch() {
    assertThat(client.schema(client.idOf("t-value", Events.REJECTED)))
        .contains(Events.REJECTED.toString());
    assertThat(client.schema(99)).isEmpty();
    assertThat(server.requests)
        .startsWith(
            "POST /subjects/t-value/versions Basic bWU6c2VjcmV0",
            "GET /schemas/ids/1 Basic bWU6c2VjcmV0");
  }

  @Test
  void shouldOnlyLookUpWhenToldNotToRegister() {
    new RegistryClient(
            Map.of(
                "schema.registry.url",
                server.url(),
                "auto.register.schemas",
                "false",
                "bearer.auth.token",
                "abc"))
        .idOf("t-value", Events.REJECTED);
    assertThat(server.requests).containsExactly("POST /subjects/t-value Bearer abc");
  }

  @ParameterizedTest
  @ValueSource(ints = {404, 429, 500, 503})
  void shouldCallThisAnOutage(int status) {
    server.answerWith(status);
    assertThatThrownBy(() -> client.schema(1))
        .isInstanceOf(RetriableException.class)
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(ints = {401, 403, 409, 422})
  void shouldCallThisABadSetup(int status) {
    server.answerWith(status);
    assertThatThrownBy(() -> client.idOf("t-value", Events.REJECTED))
        .isInstanceOf(SetupException.class)
        .hasMessageNotContaining("secret");
  }

  @Test
  void shouldNotWaitForASchemaThatTheRegistryCannotHave() {
    assertThat(client.schema(UUID.randomUUID())).isEmpty();
    assertThat(client.schema(-5)).isEmpty();
  }

  @Test
  void shouldFollowReferences() {
    String user = "{'type':'record','name':'User','fields':[{'name':'name','type':'string'}]}";
    String tweet = "{'type':'record','name':'Tweet','fields':[{'name':'by','type':'User'}]}";
    Map<String, ?> reference = Map.of("name", "User", "subject", "a user", "version", 2);
    server.put("/subjects/a user/versions/2", Map.of("schema", user.replace('\'', '"')));
    server.put(
        "/schemas/ids/7",
        Map.of("schema", tweet.replace('\'', '"'), "references", List.of(reference)));
    Schema schema = new Schema.Parser().parse(client.schema(7).orElseThrow());
    assertThat(schema.getField("by").schema().getField("name")).isNotNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          basic.auth.user.info                 | me:p@s s"+%  |
          schema.registry.basic.auth.user.info | me:p@s s"+%  |
          auto.register.schemas                | true         | me:p%40s%20s"+%@
          basic.auth.credentials.source        | SASL_INHERIT |
          """)
  void shouldTakeAPasswordFromWhereConfluentDoes(String key, String value, String inUrl) {
    server.require("Basic " + Base64.getEncoder().encodeToString("me:p@s s\"+%".getBytes(UTF_8)));
    String url = server.url().replace("//", "//" + (inUrl == null ? "" : inUrl));
    String jaas = "Module required username='me' password=\"p@s s\\\"+%\";";
    assertThat(
            new RegistryClient(
                    Map.of("schema.registry.url", url, key, value, "sasl.jaas.config", jaas))
                .idOf("t", Events.REJECTED))
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "bearer.auth.token, hunter2, refused",
    "bearer.auth.token, 'hunter2\nmore', line breaks",
    "bearer.auth.credentials.source, OAUTHBEARER, STATIC_TOKEN",
    "schema.registry.url, 'http://me:hunter2,x@127.0.0.1', such as",
    "schema.registry.ssl.keystore.key, hunter2, schema.registry.ssl"
  })
  void shouldSayWhatIsWrongWithoutTheSecret(String key, String value, String fault) {
    server.require("Bearer right");
    Map<String, String> properties = new HashMap<>(Map.of("schema.registry.url", server.url()));
    properties.put(key, value);
    Throwable thrown = catchThrowable(() -> new RegistryClient(properties).schema(1));
    assertThat(thrown).isInstanceOf(SetupException.class).hasMessageContaining(fault);
    assertThat(ExceptionUtils.getStackTrace(thrown)).doesNotContain("hunter2");
  }

  @Test
  void shouldSpeakTlsOnlyToAServerThatItTrusts(@TempDir Path folder) throws Exception {
    Certificate certificate = Certificate.make(folder);
    String store = certificate.store().toString();
    Map<String, String> trust =
        Map.of("truststore.location", store, "truststore.password", Certificate.PASSWORD);
    Map<String, String> both = new HashMap<>(trust);
    both.putAll(Map.of("keystore.location", store, "keystore.password", Certificate.PASSWORD));
    Map<String, String> pem =
        Map.of(
            "truststore.type", "PEM",
            "truststore.certificates", certificate.pem(),
            "keystore.type", "PEM",
            "keystore.certificate.chain", certificate.pem(),
            "keystore.key", certificate.keyPem());
    try (StubRegistry open = StubRegistry.withTls(certificate, false);
        StubRegistry mutual = StubRegistry.withTls(certificate, true)) {
      assertThat(register(open.url(), trust)).isEqualTo(1);
      assertThat(register(mutual.url(), both)).isEqualTo(1);
      assertThat(register(mutual.url(), pem)).isEqualTo(2);
      assertThatThrownBy(() -> register(open.url(), Map.of()))
          .hasMessageContaining("certification");
      assertThatThrownBy(() -> register(open.url().replace("127.0.0.1", "localhost"), trust))
          .hasMessageContaining("localhost");
      assertThatThrownBy(() -> register(mutual.url(), trust))
          .isInstanceOf(RetriableException.class);
      assertThat(List.of(open.requests.size(), mutual.requests.size())).containsExactly(1, 2);
    }
  }

  private static int register(String url, Map<String, String> tls) {
    Map<String, String> properties = new HashMap<>(Map.of("schema.registry.url", url));
    tls.forEach((key, value) -> properties.put("schema.registry.ssl." + key, value));
    return new RegistryClient(properties).idOf("t", Events.REJECTED);
  }

  @Test
  void shouldTryTheNextServer() throws IOException {
    try (StubRegistry down = new StubRegistry()) {
      down.answerWith(503);
      assertThat(
              new RegistryClient(Map.of("schema.registry.url", down.url() + ", " + server.url()))
                  .idOf("t", Events.REJECTED))
          .isEqualTo(1);
    }
  }
}
