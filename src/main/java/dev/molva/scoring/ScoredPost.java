package dev.molva.scoring;

import dev.molva.lexicon.SoCal;
import dev.molva.text.Language;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A post with all that was found in it; a deletion has no findings. */
public record ScoredPost(Post post, @Nullable Findings findings) {

  public record Findings(
      Language language,
      List<String> lemmas,
      SoCal.Result lexicon,
      Verdict verdict,
      String model) {}
}
