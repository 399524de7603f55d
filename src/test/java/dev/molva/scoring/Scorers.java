package dev.molva.scoring;

import dev.molva.brand.Catalogue;
import dev.molva.lexicon.Aspects;
import dev.molva.lexicon.Lexicon;
import dev.molva.model.Model;

/** Scorers on the bundled word lists, which are loaded once. */
public final class Scorers {
  public static final Enricher ENRICHER =
      new Enricher(Catalogue.bundled(), Lexicon.bundled(), Aspects.bundled(), true);

  private Scorers() {}

  public static Scorer with(Model model) {
    return new Scorer(ENRICHER, new ModelLabeller(model, ENRICHER.lexicon()), 2);
  }
}
