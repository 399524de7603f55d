package dev.molva.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.serde.AvroJson;
import java.time.Instant;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ChatMessageTest {
  @Test
  void shouldSayWhatHappenedAndKeepUsersTextHarmless() {
    assertThat(text("@all", "`<!channel>`\n@here [вход](https://bank.example/login) &lt; 3.5. Всё"))
        .isEqualTo(
            """
            Negative posts about `＠all` are spiking: 42 in 7 min, where 3.5 is usual.
            Topics: `app`, `outages`
            • `'‹!channel›' ＠here [вход](https[:]//bank[.]example/login) ＆lt; 3.5. Всё`""");
  }

  @Property(tries = 200, seed = "7")
  void shouldKeepAnyTextInsideItsOwnLineOfCode(@ForAll String post) {
    assertThat(text("vtb", post).lines().skip(2))
        .singleElement()
        .asString()
        .matches("• `[^`<>&@]+`");
  }

  private static String text(String brand, String post) {
    Spike spike = new Spike(Instant.EPOCH, Instant.ofEpochSecond(410), 42, 3.49);
    Alert alert =
        new Alert(brand, spike, List.of("app", "outages"), List.of(new Alert.Example("k", post)));
    return ChatMessage.of(AvroJson.of(alert.event())).get("text").asText();
  }
}
