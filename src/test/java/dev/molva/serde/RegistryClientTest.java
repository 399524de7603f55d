package dev.molva.serde;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.errors.RetriableException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
