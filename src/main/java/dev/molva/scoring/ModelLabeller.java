package dev.molva.scoring;

import dev.molva.lexicon.Lexicon;
import dev.molva.model.Model;
import java.util.concurrent.CompletableFuture;

/** Labels with a neural model, which it owns. */
public record ModelLabeller(Model model, Lexicon lexicon) implements Labeller {
  @Override
  public String id() {
    return model.id();
  }

  @Override
  public CompletableFuture<Verdict> label(Passage passage) {
    return Verdict.of(passage, model);
  }

  @Override
  public void close() {
    model.close();
  }
}
