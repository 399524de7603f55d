package dev.molva.replay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.model.Label;
import dev.molva.scoring.Counts;
import dev.molva.serde.Json;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangesTest {
  private static final String VTB = "{'brand':'vtb','label':'negative','score':-0.5}";
  private static final String MTS = "{'brand':'mts','label':'positive','score':0.5}";

  private final Changes changes = new Changes();

  @Test
  void shouldCountWhatAnotherCatalogueFindsDropsAndTakesForAnOwnAccount() {
    add("1", result(VTB, 0), result(MTS, 0));
    add("2", result(VTB, 0), result(VTB.replace("}", ",'own_account':true}"), 0));
    assertThat(List.of(changes.mentionsFound, changes.mentionsDropped, changes.identical))
        .containsExactly(1L, 1L, 0L);
    assertThat(changes.shifts()).map(Changes.Shift::brand).containsExactly("vtb", "mts");
    assertThat(changes.shifts().get(0).live().mentions()).isEqualTo(new Counts(2, 0, 0));
    assertThat(changes.shifts().get(0).replay().mentions()).isEqualTo(Counts.ZERO);
    assertThat(changes.moves()).isEmpty();
  }

  @Test
  void shouldNoticeAnotherLexiconUnderTheSameLabels() {
    add("1", result(VTB, 0), result(VTB, 3));
    add("2", result(VTB, 0), result(VTB, 0));
    assertThat(changes.lexiconChanged).isOne();
    assertThat(changes.identical).isOne();
  }

  @Test
  void shouldKeepTheLargestMovesAndJudgeALabelByItsBrand() {
    for (int n = 10; n < 50; n++) {
      add("" + n, result(VTB, 0), result(VTB.replace("-0.5", "-0.5" + n), 0));
    }
    assertThat(changes.moves()).hasSize(10).map(Changes.Move::key).startsWith("49", "48");

    Result said = result(VTB, 0);
    changes.judge(new Selection.Winner(said.rank(), null, true, Label.NEGATIVE, true), said, said);
    changes.judge(new Selection.Winner(said.rank(), null, true, Label.NEUTRAL, false), said, said);
    assertThat(changes.replayAccuracy.accuracy()).isEqualTo(100);
  }

  private void add(String key, Result live, Result replay) {
    changes.add(key, live, new Outcome.Replayed(replay, ""));
  }

  private static Result result(String brand, int socal) {
    String event =
        """
        {'created_at':'2026-03-01T00:00:00Z','updated_at':'2026-03-01T00:00:00Z','label':'neutral',
         'score':0,'brands':[%s],'lexicon':{'socal':%d}}"""
            .formatted(brand, socal);
    return Result.of(Json.parse(event.replace('\'', '"').getBytes(UTF_8)));
  }
}
