package dev.molva.lexicon;

import dev.molva.morph.Pos;
import dev.molva.morph.Word;
import dev.molva.text.Letters;
import dev.molva.text.Token;
import dev.molva.text.Tokenizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Values under patterns. A pattern is a row of slots: a word, alternatives such as {@code a|b}, or
 * {@code *} for up to three words of any kind but full verbs. A lone {@code stem*} matches a
 * prefix.
 */
final class Phrases<V> {
  private static final String GAP = "*";
  private static final int GAP_WORDS = 3;
  private static final Set<String> COPULAS = Set.of("быть", "be");

  /** With the gaps at their widest, a match still fits the bits of {@link Match#gaps}. */
  static final int MOST_SLOTS = 10;

  private static final int MOST_PHRASES = 10_000;

  private final Node<V> root = new Node<>("");
  private final TreeMap<String, Node<V>> stems = new TreeMap<>();

  /**
   * The words from {@code from} up to {@code to}.
   *
   * @param gaps a bit for each of them that a gap passed over, the lowest for {@code from}
   * @param values the latest first
   */
  record Match<V>(int from, int to, long gaps, String phrase, List<V> values) {
    boolean isGap(int word) {
      return (gaps >> (word - from) & 1) == 1;
    }

    int listedWords() {
      return to - from - Long.bitCount(gaps);
    }
  }

  private static final class Node<V> {
    final String phrase;
    Map<String, Node<V>> next = Map.of();
    @Nullable Node<V> afterGap;
    List<V> values = List.of();

    Node(String phrase) {
      this.phrase = phrase;
    }

    Node<V> after(String word) {
      if (next.isEmpty()) {
        next = new HashMap<>(2);
      }
      return next.computeIfAbsent(word, w -> new Node<>(phrase.isEmpty() ? w : phrase + " " + w));
    }

    Node<V> afterGap() {
      if (afterGap == null) {
        afterGap = new Node<>(phrase);
      }
      return afterGap;
    }

    void add(V value) {
      List<V> more = new ArrayList<>(values.size() + 1);
      more.add(value);
      more.addAll(values);
      values = more;
    }
  }

  /** Files {@code value} under the pattern in the row's first column. */
  void put(Table.Row row, V value) {
    String[] slots = StringUtils.split(row.column(0), ' ');
    if (slots[0].equals(GAP) || slots[slots.length - 1].equals(GAP)) {
      throw row.invalid("a gap needs a word on each side");
    }
    if (slots.length == 1 && isStem(slots[0])) {
      stems
          .computeIfAbsent(spelling(StringUtils.chop(slots[0])), s -> new Node<>(s + GAP))
          .add(value);
      return;
    }
    List<Node<V>> nodes = List.of(root);
    for (String slot : slots) {
      String[] words = StringUtils.split(slot, '|');
      if (slots.length > MOST_SLOTS || (long) nodes.size() * words.length > MOST_PHRASES) {
        throw row.invalid(
            "an entry may have " + MOST_SLOTS + " words and " + MOST_PHRASES + " combinations");
      }
      List<Node<V>> longer = new ArrayList<>();
      for (String word : words) {
        if (isStem(word)) {
          throw row.invalid("a stem such as " + word + " must be a whole entry");
        }
        String spelling = spelling(word);
        for (Node<V> node : nodes) {
          longer.add(slot.equals(GAP) ? node.afterGap() : node.after(spelling));
        }
      }
      nodes = longer;
    }
    nodes.forEach(node -> node.add(value));
  }

  /** What is listed under exactly this word, the latest first. */
  List<V> get(String word) {
    Node<V> node = root.next.get(word);
    return node == null ? List.of() : node.values;
  }

  /** Matches that no word and no value can stand in the way of. */
  List<Match<V>> find(List<Word> words, String[][] spellings) {
    return find(words, spellings, (values, word) -> true, word -> true);
  }

  /**
   * The matches from left to right, with no overlap. Of those that start at one word, that with the
   * most listed words wins; then the shorter; then the one with the better spelling.
   *
   * @param fits whether a one-word entry applies to a word
   * @param passable whether a gap may hold the word at an index
   */
  List<Match<V>> find(
      List<Word> words,
      String[][] spellings,
      BiPredicate<List<V>, Word> fits,
      IntPredicate passable) {
    Search search = new Search(words, spellings, fits, passable);
    List<Match<V>> matches = new ArrayList<>();
    for (int at = 0; at < spellings.length; ) {
      Match<V> match = spellings[at].length == 0 ? null : search.from(at);
      if (match != null) {
        matches.add(match);
      }
      at = match == null ? at + 1 : match.to();
    }
    return matches;
  }

  private final class Search {
    private final List<Word> words;
    private final String[][] spellings;
    private final BiPredicate<List<V>, Word> fits;
    private final IntPredicate passable;
    private int from;
    private @Nullable Match<V> best;

    Search(
        List<Word> words,
        String[][] spellings,
        BiPredicate<List<V>, Word> fits,
        IntPredicate passable) {
      this.words = words;
      this.spellings = spellings;
      this.fits = fits;
      this.passable = passable;
    }

    @Nullable Match<V> from(int start) {
      from = start;
      best = null;
      extend(root, start, 0);
      if (best == null && !stems.isEmpty()) {
        offerStem(spellings[start][0]);
      }
      return best;
    }

    private void extend(Node<V> node, int at, long gaps) {
      if (at == spellings.length) {
        return;
      }
      for (String spelling : spellings[at]) {
        Node<V> next = node.next.get(spelling);
        if (next != null) {
          offer(next, at + 1, gaps);
          extend(next, at + 1, gaps);
        }
      }
      Node<V> afterGap = node.afterGap;
      if (afterGap != null) {
        extend(afterGap, at, gaps);
        // Quotation marks come in pairs round a name, and are not counted as words.
        for (int i = at, passed = 0; i < at + 2 * GAP_WORDS && isPassable(i); i++) {
          passed += Reading.isQuote(words.get(i).token()) ? 0 : 1;
          if (passed > GAP_WORDS) {
            break;
          }
          gaps |= 1L << (i - from);
          extend(afterGap, i + 1, gaps);
        }
      }
    }

    private boolean isPassable(int at) {
      if (at == spellings.length) {
        return false;
      }
      Word word = words.get(at);
      Token token = word.token();
      return token.isWordOrHashtag()
          ? (word.pos() != Pos.VERB || COPULAS.contains(word.lemma())) && passable.test(at)
          : token.kind() == Token.Kind.HANDLE || Reading.isQuote(token);
    }

    private void offer(Node<V> node, int to, long gaps) {
      if (node.values.isEmpty() || (to == from + 1 && !fits.test(node.values, words.get(from)))) {
        return;
      }
      Match<V> match = new Match<>(from, to, gaps, node.phrase, node.values);
      int gain = best == null ? 1 : match.listedWords() - best.listedWords();
      if (best == null || gain > 0 || (gain == 0 && to < best.to())) {
        best = match;
      }
    }

    /** The longest stem of a form sorts at or before it, and shares a prefix with all between. */
    private void offerStem(String form) {
      for (Map.Entry<String, Node<V>> stem = stems.floorEntry(form); stem != null; ) {
        if (form.startsWith(stem.getKey())) {
          offer(stem.getValue(), from + 1, 0);
          return;
        }
        int shared = StringUtils.indexOfDifference(form, stem.getKey());
        stem = shared < 2 ? null : stems.floorEntry(form.substring(0, shared));
      }
    }
  }

  private static boolean isStem(String word) {
    return word.length() > 2 && word.endsWith(GAP) && Character.isLetter(word.charAt(0));
  }

  /** As the tokenizer gives it: a hashtag without its sign, an emoji without its skin tone. */
  private static String spelling(String word) {
    if (Character.isLetterOrDigit(word.charAt(0))) {
      return Letters.fold(word);
    }
    List<Token> tokens = Tokenizer.tokenize(word);
    return tokens.size() == 1 ? tokens.get(0).norm() : word;
  }
}
