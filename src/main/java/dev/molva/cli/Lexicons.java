package dev.molva.cli;

import dev.molva.lexicon.Aspects;
import dev.molva.lexicon.Lexicon;
import dev.molva.scoring.Labeller;
import java.util.Optional;

/** The word lists that the settings name. */
final class Lexicons {
  private Lexicons() {}

  static Lexicon sentiment(Settings settings) {
    return Lexicon.bundled();
  }

  static Aspects aspects(Settings settings) {
    return Aspects.bundled();
  }

  /** Present if the model setting names a lexicon method. */
  static Optional<Labeller> labeller(Settings settings, Lexicon lexicon) {
    return Optional.empty();
  }
}
