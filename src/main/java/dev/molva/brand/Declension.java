package dev.molva.brand;

import java.util.List;
import java.util.stream.Stream;

/**
 * The forms of one word of a brand's name, guessed from its last letters, since few names are in a
 * dictionary. They keep the name's number: "банки Москвы" is not Банк Москвы.
 */
record Declension(String stem, List<String> endings) {
  private static final List<String> UNCHANGING = List.of("");
  private static final List<String> ADJECTIVE =
      words("ый ий ой ая яя ое ее ые ие ого его ому ему ым им ом ем ей ую юю ых их ыми ими");
  private static final List<String> ADJECTIVE_NOMINATIVE = words("ый ий ой ая яя ое");
  private static final List<String> CONSONANT =
      Stream.of(
              UNCHANGING.stream(),
              words("а у ом ем е").stream(),
              ADJECTIVE.stream().map(ending -> "овск" + ending))
          .flatMap(endings -> endings)
          .toList();
  private static final List<String> HARD_FEMININE = words("а ы и е у ой ей");
  private static final List<String> SOFT_FEMININE = words("я и е ю ей");
  private static final List<String> SOFT_SIGN = words("ь я ю ем е и ью");
  private static final List<String> SHORT_I = words("й я ю ем е и");
  private static final List<String> PLURAL = words("ы и ов ев ам ям ами ями ах ях");

  /** Shorter names that end like plurals are mostly foreign ones, such as Сити and Дикси. */
  private static final int SHORTEST_PLURAL = 7;

  /** Takes a folded word. Latin words, numbers and words of under three letters never change. */
  static Declension of(String word) {
    if (word.length() < 3) {
      return new Declension(word, UNCHANGING);
    }
    if (word.length() > 4 && ADJECTIVE_NOMINATIVE.contains(word.substring(word.length() - 2))) {
      return new Declension(word.substring(0, word.length() - 2), ADJECTIVE);
    }
    String stem = word.substring(0, word.length() - 1);
    char last = word.charAt(stem.length());
    return switch (last) {
      case 'а' -> new Declension(stem, HARD_FEMININE);
      case 'я' -> new Declension(stem, SOFT_FEMININE);
      case 'ь' -> new Declension(stem, SOFT_SIGN);
      case 'й' -> new Declension(stem, SHORT_I);
      case 'ы', 'и' ->
          word.length() < SHORTEST_PLURAL
              ? new Declension(word, UNCHANGING)
              : new Declension(stem, PLURAL);
      default ->
          new Declension(word, "бвгджзклмнпрстфхцчшщ".indexOf(last) < 0 ? UNCHANGING : CONSONANT);
    };
  }

  /** Whether the word is a singular noun, and so the lemma of its other forms. */
  boolean isSingularNoun() {
    return !endings.equals(ADJECTIVE) && !endings.equals(PLURAL);
  }

  private static List<String> words(String spaced) {
    return List.of(spaced.split(" "));
  }
}
