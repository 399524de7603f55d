package dev.molva.bench;

import dev.molva.model.Sentiment;
import dev.molva.scoring.Labeller;
import dev.molva.scoring.Passage;
import dev.molva.scoring.Verdict;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A model that costs nothing, which shows how fast the rest could feed a GPU. */
public final class FreeLabeller implements Labeller {
  private static final Sentiment[] ANSWERS = {
    new Sentiment(0.8, 0.1, 0.1), new Sentiment(0.1, 0.8, 0.1), new Sentiment(0.1, 0.1, 0.8)
  };

  @Override
  public String id() {
    return "free";
  }

  @Override
  public CompletableFuture<Verdict> label(Passage passage) {
    Sentiment answer = ANSWERS[passage.text().length() % ANSWERS.length];
    Map<String, Sentiment> brands = new LinkedHashMap<>();
    passage.brands().forEach(brand -> brands.put(brand, answer));
    return CompletableFuture.completedFuture(new Verdict(answer, brands));
  }
}
