package dev.molva.lexicon;

import dev.molva.Resources;
import dev.molva.morph.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sentiment terms and the words that modify them. Both languages share one table, since their
 * scripts keep them apart and posts mix them.
 */
public final class Lexicon {
  /** What an entry does. Modifier files name these in lower case. */
  enum Role {
    TERM,
    /** Multiplies the next term by one plus its value. */
    INTENSIFIER,
    NEGATOR,
    /** Marks the rest of its clause as wished for or supposed. */
    IRREALIS,
    /** Opens a clause, and multiplies its terms by its value. */
    CONJUNCTION,
    /** May stand between a negator and its term. */
    SKIP
  }

  record Meaning(Role role, double value) {}

  private final Phrases<Meaning> entries = new Phrases<>();

  public static Lexicon bundled() {
    return new Lexicon(
        bundled("ru/terms.tsv", "en/terms.tsv", "emoji.tsv"),
        bundled("ru/modifiers.tsv", "en/modifiers.tsv"));
  }

  /**
   * @param terms lines of phrase and value, tab-separated
   * @param modifiers lines of phrase, role and, where the role has one, value
   */
  Lexicon(String terms, String modifiers) {
    rows(terms)
        .forEach(row -> entries.put(row[0], new Meaning(Role.TERM, Double.parseDouble(row[1]))));
    rows(modifiers)
        .forEach(
            row ->
                entries.put(
                    row[0],
                    new Meaning(
                        Role.valueOf(row[1].toUpperCase(Locale.ROOT)),
                        row.length > 2 ? Double.parseDouble(row[2]) : 1)));
  }

  /** A sentiment term at the words from {@code from} up to {@code to}, with its listed value. */
  public record Hit(int from, int to, double value) {}

  /** The terms among {@code words}, in order and with no overlap. */
  public List<Hit> hits(List<Word> words) {
    List<Hit> hits = new ArrayList<>();
    for (int at = 0; at < words.size(); ) {
      Phrases.Entry<Meaning> entry = longest(words, at);
      if (entry != null && entry.value().role() == Role.TERM) {
        hits.add(new Hit(at, at + entry.words(), entry.value().value()));
      }
      at += entry == null ? 1 : entry.words();
    }
    return hits;
  }

  Phrases.@Nullable Entry<Meaning> longest(List<Word> words, int at) {
    return entries.longest(words, at);
  }

  private static Stream<String[]> rows(String table) {
    return table
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("# "))
        .map(line -> line.split("\t"));
  }

  private static String bundled(String... files) {
    return String.join("\n", Stream.of(files).map(f -> Resources.read("lexicons/" + f)).toList());
  }
}
