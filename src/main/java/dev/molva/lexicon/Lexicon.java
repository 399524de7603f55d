package dev.molva.lexicon;

import dev.molva.morph.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Sentiment terms and the words that modify them. Both languages share one table, since their
 * scripts keep them apart and posts mix them. Thread-safe.
 */
public final class Lexicon {
  /** Wider than the bundled lists' 5, for a vote among many sources. */
  private static final double STRONGEST = 100;

  private final Phrases<Entry> terms = new Phrases<>();
  private final Phrases<Modifier> modifiers = new Phrases<>();
  private final List<Table> tables;
  private final SentiStrength.Options options;

  /** A sentiment term at the words from {@code from} up to {@code to}, with its listed value. */
  public record Hit(int from, int to, double value) {}

  public static Lexicon bundled() {
    return of(true, List.of(), SentiStrength.Options.DEFAULT);
  }

  /**
   * The bundled modifiers and emoji, then the bundled terms if asked for, then the user's own
   * entries. Of two entries for the same words, the later wins.
   */
  public static Lexicon of(boolean bundledTerms, List<Table> own, SentiStrength.Options options) {
    Stream<String> bundled =
        Stream.concat(
            Stream.of("ru/modifiers.tsv", "en/modifiers.tsv", "emoji.tsv"),
            bundledTerms ? Stream.of("ru/terms.tsv", "en/terms.tsv") : Stream.empty());
    return new Lexicon(Stream.concat(bundled.map(Table::bundled), own.stream()).toList(), options);
  }

  private Lexicon(List<Table> tables, SentiStrength.Options options) {
    this.tables = tables;
    this.options = options;
    for (Table table : tables) {
      for (Table.Row row : table.rows()) {
        if (row.number(1).isPresent()) {
          terms.put(row, new Entry(value(row, 1), WordClass.listed(row)));
        } else {
          modifiers.put(row, Modifier.of(row));
        }
      }
    }
  }

  /** The terms among {@code words}, in order and with no overlap. */
  public List<Hit> hits(List<Word> words) {
    List<Hit> hits = new ArrayList<>();
    for (Reading.Found found : read("", words).terms()) {
      hits.add(new Hit(found.from(), found.to(), found.value()));
    }
    return hits;
  }

  /** A hash of every list and option. */
  public String fingerprint() {
    return DigestUtils.sha256Hex(tables.stream().map(Table::text).toList().toString() + options);
  }

  SentiStrength.Options options() {
    return options;
  }

  Reading read(String text, List<Word> words) {
    return new Reading(text, words, Spellings.of(words, true), terms, modifiers);
  }

  /** The same reading, unless SentiStrength is to go without lemmas. */
  Reading forSentiStrength(Reading reading) {
    List<Word> words = reading.words();
    return options.lemmas()
        ? reading
        : new Reading(reading.text(), words, Spellings.of(words, false), terms, modifiers);
  }

  static double value(Table.Row row, int column) {
    double value = row.number(column).orElse(Double.POSITIVE_INFINITY);
    if (Math.abs(value) > STRONGEST) {
      throw row.invalid("column " + (column + 1) + " must be a number from -100 to 100");
    }
    return value;
  }
}
