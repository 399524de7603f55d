package dev.molva.scoring;

import dev.molva.lexicon.Lexicon;
import dev.molva.lexicon.LexiconScores;
import dev.molva.model.Label;
import dev.molva.model.Sentiment;
import dev.molva.morph.Word;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.codec.digest.DigestUtils;

/** Labels posts by a lexicon method, with no neural model. */
public final class LexiconLabeller implements Labeller {
  private final Lexicon lexicon;
  private final Method method;
  private final Thresholds thresholds;
  private final String id;

  public LexiconLabeller(Lexicon lexicon, Method method, Thresholds thresholds) {
    this.lexicon = lexicon;
    this.method = method;
    this.thresholds = thresholds;
    id =
        method.key()
            + "@"
            + DigestUtils.sha256Hex(lexicon.fingerprint() + thresholds).substring(0, 6);
  }

  /** The scores of a post as a whole, and of the clauses about each of its brands. */
  record Scores(LexiconScores overall, Map<String, LexiconScores> brands) {
    static Scores of(Lexicon lexicon, Passage passage) {
      LexiconScores overall = LexiconScores.of(lexicon, passage.text(), passage.words());
      Set<String> ids = passage.brands();
      Map<String, List<Word>> clauses = ids.size() > 1 ? Clauses.byBrand(passage) : Map.of();
      Map<String, LexiconScores> brands = new LinkedHashMap<>();
      for (String brand : ids) {
        List<Word> own = clauses.getOrDefault(brand, passage.words());
        boolean whole = own.size() == passage.words().size();
        brands.put(brand, whole ? overall : LexiconScores.of(lexicon, passage.text(), own));
      }
      return new Scores(overall, brands);
    }
  }

  /** A method has no probabilities, so its label gets them all. */
  static Sentiment certain(Label label) {
    return new Sentiment(
        label == Label.NEGATIVE ? 1 : 0,
        label == Label.NEUTRAL ? 1 : 0,
        label == Label.POSITIVE ? 1 : 0);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public CompletableFuture<Verdict> label(Passage passage) {
    Scores scores = Scores.of(lexicon, passage);
    Map<String, Sentiment> brands = new LinkedHashMap<>();
    scores.brands().forEach((brand, own) -> brands.put(brand, sentiment(own)));
    return CompletableFuture.completedFuture(
        new Verdict(sentiment(scores.overall()), Collections.unmodifiableMap(brands)));
  }

  private Sentiment sentiment(LexiconScores scores) {
    return certain(thresholds.label(method.score(scores)));
  }
}
