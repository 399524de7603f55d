package dev.molva.lexicon;

import dev.molva.morph.Word;
import dev.molva.text.Letters;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values under phrases of one or more words, each of which matches a word's form or any lemma. */
final class Phrases<V> {
  private static final Pattern SPACE = Pattern.compile(" ");

  private final Map<String, Phrases<V>> next = new HashMap<>(2);
  private @Nullable Entry<V> entry;

  record Entry<V>(String phrase, int words, V value) {}

  void put(String phrase, V value) {
    List<String> words = SPACE.splitAsStream(phrase).toList();
    Phrases<V> node = this;
    for (String word : words) {
      boolean letters = Character.isLetter(word.charAt(0));
      node = node.next.computeIfAbsent(letters ? Letters.fold(word) : word, w -> new Phrases<>());
    }
    node.entry = new Entry<>(phrase, words.size(), value);
  }

  /** The longest entry that starts at {@code at}; among equals, the form's before a lemma's. */
  @Nullable Entry<V> longest(List<Word> words, int at) {
    Entry<V> best = entry;
    if (at < words.size() && words.get(at).isLexical()) {
      Word word = words.get(at);
      for (int i = -1; i < word.lemmas().size(); i++) {
        Phrases<V> node = next.get(i < 0 ? word.token().norm() : word.lemmas().get(i));
        Entry<V> found = node == null ? null : node.longest(words, at + 1);
        if (found != null && (best == null || found.words() > best.words())) {
          best = found;
        }
      }
    }
    return best;
  }
}
