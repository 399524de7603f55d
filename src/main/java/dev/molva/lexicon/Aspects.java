package dev.molva.lexicon;

import dev.molva.morph.Word;
import java.util.List;

/** What posts are about. Users know these as topics; in code that word is Kafka's. */
public final class Aspects {
  public static Aspects bundled() {
    return new Aspects();
  }

  /** Each topic's id once. */
  public List<String> find(List<Word> words) {
    return List.of();
  }
}
