package dev.molva.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.SetupException;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class WebServerTest {
  private static final String TOKEN = "sixteen-letters!";

  private static WebServer server(String token) {
    return new WebServer(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
        token,
        new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
        () -> true,
        () -> true);
  }

  @Test
  void shouldNeedAGoodTokenBeyondLoopback() {
    InetSocketAddress everywhere = new InetSocketAddress("0.0.0.0", 0);
    assertThatThrownBy(() -> new Access(everywhere, ""))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("molva.http.token");
    assertThatThrownBy(() -> new Access(everywhere, "hunter2"))
        .hasMessageContaining("16")
        .hasMessageNotContaining("hunter2");
    assertThatCode(() -> new Access(everywhere, TOKEN)).doesNotThrowAnyException();
  }

  @Test
  void shouldAskForTheTokenEverywhereButInHealthChecks() throws IOException {
    try (WebServer web = server(TOKEN)) {
      web.servePage();
      Wire wire = new Wire(web.url());
      assertThat(wire.get("/health/live").status()).isEqualTo(200);
      assertThat(wire.get("/health/ready").status()).isEqualTo(200);
      for (String path :
          new String[] {"/", "/metrics", "/subjects", "/health/live/../../metrics"}) {
        assertThat(wire.get(path).status()).as(path).isEqualTo(401);
      }
      for (String wrong : new String[] {"Bearer", "Bearer " + TOKEN + "x", "Basic ???", TOKEN}) {
        assertThat(wire.get("/metrics", "Authorization: " + wrong).status()).isEqualTo(401);
      }
      String basic = Base64.getEncoder().encodeToString(("anyone:" + TOKEN).getBytes(UTF_8));
      assertThat(wire.get("/metrics", "Authorization: Basic " + basic).status()).isEqualTo(200);
      assertThat(wire.get("/metrics", "Authorization: bearer " + TOKEN).status()).isEqualTo(200);
    }
  }

  @Test
  void shouldServeThePageAndNothingElseFromTheJar() throws IOException {
    try (WebServer web = server("")) {
      Wire wire = new Wire(web.url());
      assertThat(wire.get("/").text()).contains("Molva serves /metrics");
      web.servePage();
      assertThat(wire.get("/").text()).contains("<html", "default-src 'none'");
      assertThat(wire.get("/page/uplot.js").text()).contains("text/javascript", "uPlot");
      assertThat(wire.get("/page/absent.js").status()).isEqualTo(404);
      assertThat(wire.get("/page/../Page.class").status()).isEqualTo(404);
      assertThat(wire.get("/api/status").status()).isEqualTo(503);
    }
  }
}
