package dev.molva.scoring;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class PostTest {
  @Test
  void shouldHashItsContentAsStoredLedgersDo() {
    Instant time = Instant.parse("2020-01-01T00:00:00Z");
    Post post = new Post("", "1", time, time, false, "ВТБ, плох", "a", null, 4.5, 7L, null, false);
    assertThat(post.contentHash()).isEqualTo(1610140580242235599L);
  }
}
