package dev.molva.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.model.Label;
import dev.molva.scoring.Post;
import dev.molva.scoring.ScoredPost;
import dev.molva.serde.Values;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class HorizonTest {
  /** Workers admit posts by the system's clock. */
  private final Instant start = Instant.now().truncatedTo(ChronoUnit.HOURS);

  private final String window = "vtb|1h|" + start;

  @AutoClose
  private final Rig rig =
      new Rig(
          Values.Format.JSON, Rig.settings("UTC", new Horizon(Duration.ofDays(10)), null), start);

  @Test
  void shouldRejectAnOlderPostWithTheReason() {
    rig.send("{'text':'ВТБ','created_at':'%s'}".formatted(start.minus(Duration.ofDays(11))));
    rig.send("{'text':'ВТБ','created_at':'%s'}".formatted(start.minus(Duration.ofDays(9))));
    rig.settle();
    assertThat(rig.read("molva.scored")).hasSize(1);
    assertThat(rig.read("molva.rejected"))
        .singleElement()
        .matches(rejected -> rejected.value().get("reason").asText().contains("molva.horizon"));
  }

  @Test
  void shouldFreezeOldWindowsAndThenForgetTheirPosts() {
    String first =
        "{'id':1,'text':'ВТБ плохой','created_at':'%s','updated_at':'%<s'}".formatted(start);
    rig.send(first);
    rig.send("{'id':2,'text':'ВТБ хороший'}");
    rig.settle();
    rig.advance(Duration.ofDays(9));
    rig.toLedger("tweet:2", deletion());
    rig.settle();
    assertThat(rig.counts(window)).isEqualTo("1/0/0");

    rig.advance(Duration.ofHours(25));
    rig.toLedger("tweet:1", deletion());
    rig.toLedger("tweet:1", neutral().withRevision(1));
    rig.settle();
    assertThat(rig.counts(window)).isEqualTo("1/0/0");
    assertThat(rig.size(Ledger.WINNERS)).isEqualTo(2);

    rig.advance(Duration.ofDays(2));
    assertThat(rig.size(Ledger.WINNERS)).as("only the later deletion").isOne();
    rig.send(first);
    rig.settle();
    assertThat(rig.counts(window)).isEqualTo("1/0/0");

    rig.advance(Duration.ofDays(10));
    assertThat(rig.size(Ledger.WINNERS)).isZero();
  }

  @Test
  void shouldCountWhatWasAdmittedJustInTimeAndWalkAWholeLargeLedger() {
    rig.advance(Duration.ofDays(10).plusHours(1));
    for (int id = 0; id < 2100; id++) {
      rig.toLedger("tweet:" + id, neutral());
    }
    rig.settle();
    assertThat(rig.counts(window)).isEqualTo("0/2100/0");
    rig.advance(Duration.ofDays(2));
    rig.settle();
    assertThat(rig.size(Ledger.WINNERS)).isZero();
  }

  private Version deletion() {
    return Version.of(new ScoredPost(Post.deletion("tweet", "", rig.now(), rig.now()), null));
  }

  private Version neutral() {
    return new Version(
        new Rank(start.toEpochMilli(), false, 0, 0),
        Bucket.periodOf(start),
        List.of(new Version.Vote("vtb", Label.NEUTRAL, 0)),
        Version.Traits.NONE,
        "");
  }
}
