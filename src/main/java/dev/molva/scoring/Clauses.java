package dev.molva.scoring;

import dev.molva.brand.Mention;
import dev.molva.morph.Word;
import dev.molva.text.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Shares a text out among its brands, for a model that gives one label to whatever it reads. */
final class Clauses {
  private static final Set<String> CONTRASTS =
      Set.of("а", "но", "зато", "однако", "хотя", "but", "while", "whereas", "unlike", "although");

  private static final int WIDEST_JOINT = 6;

  private Clauses() {}

  /**
   * The clauses about each mentioned brand. A clause that names none goes on with the brands of the
   * one before; at the start, it goes to the subject or else to the first brands named.
   */
  static Map<String, List<Word>> byBrand(Passage passage) {
    Map<String, List<Word>> wordsByBrand = new HashMap<>();
    Set<String> current = passage.subject() == null ? Set.of() : Set.of(passage.subject());
    Set<String> named = new HashSet<>();
    List<Token> tokens = passage.tokens();
    List<Mention> mentions = passage.mentions();
    int start = 0;
    int next = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      while (next < mentions.size() && mentions.get(next).start() < token.end()) {
        named.add(mentions.get(next++).brand());
      }
      boolean ends =
          i + 1 == tokens.size()
              || token.endsSentence()
              || (token.norm().equals(",") && !joinsNames(passage, next))
              || CONTRASTS.contains(tokens.get(i + 1).norm());
      if (ends && !named.isEmpty()) {
        current = Set.copyOf(named);
        named.clear();
      }
      if (ends && !current.isEmpty()) {
        for (String brand : current) {
          wordsByBrand
              .computeIfAbsent(brand, unused -> new ArrayList<>())
              .addAll(passage.words().subList(start, i + 1));
        }
        start = i + 1;
      }
    }
    return wordsByBrand;
  }

  /** Whether only marks lie between a mention and the one before, as in a list of brands. */
  private static boolean joinsNames(Passage passage, int nextMention) {
    List<Mention> mentions = passage.mentions();
    if (nextMention == 0 || nextMention == mentions.size()) {
      return false;
    }
    int from = mentions.get(nextMention - 1).end();
    int to = mentions.get(nextMention).start();
    return to - from <= WIDEST_JOINT
        && passage.text().substring(from, to).chars().noneMatch(Character::isLetter);
  }
}
