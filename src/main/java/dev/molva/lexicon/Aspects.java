package dev.molva.lexicon;

import dev.molva.morph.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;

/** What posts are about. Users know these as topics; in code that word is Kafka's. Thread-safe. */
public final class Aspects {
  /** Marks words that are listed only to keep another entry from matching. */
  private static final String NONE = "none";

  private static final int NONE_INDEX = 0;

  /** Every window of every brand counts each topic. */
  private static final int MOST_TOPICS = 100;

  private final List<String> ids = new ArrayList<>();
  private final Phrases<Integer> phrases = new Phrases<>();

  public static Aspects bundled() {
    return new Aspects(List.of(Table.bundled("ru/topics.tsv"), Table.bundled("en/topics.tsv")));
  }

  /** From rows of a phrase and its topic's id. */
  public Aspects(List<Table> tables) {
    ids.add(NONE);
    for (Table table : tables) {
      for (Table.Row row : table.rows()) {
        String id = row.column(1).toLowerCase(Locale.ROOT);
        if (!row.column(2).isEmpty()) {
          throw row.invalid("expected a phrase and one topic; give each further one its own line");
        }
        if (!ids.contains(id)) {
          ids.add(id);
        }
        if (ids.size() > MOST_TOPICS + 1) {
          throw row.invalid("there may be " + MOST_TOPICS + " topics, in the second column");
        }
        phrases.put(row, ids.indexOf(id));
      }
    }
  }

  /** Each topic's id once, in the order of the lists. */
  public List<String> find(List<Word> words) {
    BitSet found = new BitSet();
    String[][] spellings = Spellings.of(words, true);
    for (Phrases.Match<Integer> match : phrases.find(words, spellings)) {
      if (match.values().get(0) == NONE_INDEX) {
        continue;
      }
      match.values().forEach(found::set);
      // A phrase does not hide its words: "приложение упало" is about the app too.
      for (int i = match.from(); i < match.to(); i++) {
        for (String spelling : spellings[i]) {
          phrases.get(spelling).forEach(found::set);
        }
      }
    }
    List<String> topics = new ArrayList<>();
    for (int i = found.nextSetBit(NONE_INDEX + 1); i >= 0; i = found.nextSetBit(i + 1)) {
      topics.add(ids.get(i));
    }
    return topics;
  }
}
