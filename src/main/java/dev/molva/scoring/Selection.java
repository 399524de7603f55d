package dev.molva.scoring;

import dev.molva.brand.Mention;
import dev.molva.lexicon.Lexicon;
import dev.molva.model.Focus;
import dev.molva.morph.Word;
import dev.molva.text.Letters;
import dev.molva.text.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Chooses the tokens that a model reads: LeBERT's N-grams, and the good/bad replacement. */
public record Selection(Focus focus, Lexicon lexicon) {
  /**
   * A text with no sentiment term is kept whole, and so is every mention. A replaced term becomes a
   * token that covers no characters.
   */
  List<Token> of(List<Word> words, List<Mention> mentions) {
    List<Token> tokens = new ArrayList<>(words.size());
    if (focus.equals(Focus.WHOLE)) {
      words.forEach(word -> tokens.add(word.token()));
      return tokens;
    }
    BitSet named = named(words, mentions);
    List<Lexicon.Hit> hits =
        lexicon.hits(words).stream().filter(h -> named.get(h.from(), h.to()).isEmpty()).toList();
    BitSet kept = windows(words, hits);
    kept.or(named);
    Map<Integer, Token> replaced = new HashMap<>();
    for (Lexicon.Hit hit : focus.replaceTerms() ? hits : List.<Lexicon.Hit>of()) {
      Token first = words.get(hit.from()).token();
      if (!first.isSmiley()) {
        kept.clear(hit.from() + 1, hit.to());
        replaced.put(hit.from(), replacement(first, hit.value() > 0));
      }
    }
    kept.stream().forEach(at -> tokens.add(replaced.getOrDefault(at, words.get(at).token())));
    return tokens;
  }

  /** Each window is centred on its term, leans left, and slides inward at the text's edges. */
  private BitSet windows(List<Word> words, List<Lexicon.Hit> hits) {
    BitSet kept = new BitSet();
    if (focus.ngram() == 0 || hits.isEmpty()) {
      kept.set(0, words.size());
      return kept;
    }
    int[] lexical =
        IntStream.range(0, words.size()).filter(i -> words.get(i).isLexical()).toArray();
    for (Lexicon.Hit hit : focus.firstOnly() ? hits.subList(0, 1) : hits) {
      // A phrase counts as one word.
      int size = Math.min(lexical.length, focus.ngram() - 1 + hit.to() - hit.from());
      int term = Arrays.binarySearch(lexical, hit.from());
      int from = Math.max(0, Math.min(term - focus.ngram() / 2, lexical.length - size));
      kept.set(lexical[from], lexical[from + size - 1] + 1);
    }
    return kept;
  }

  private static BitSet named(List<Word> words, List<Mention> mentions) {
    BitSet named = new BitSet();
    int next = 0;
    for (int at = 0; at < words.size(); at++) {
      Token token = words.get(at).token();
      while (next < mentions.size() && mentions.get(next).end() <= token.start()) {
        next++;
      }
      named.set(at, next < mentions.size() && mentions.get(next).start() < token.end());
    }
    return named;
  }

  private static Token replacement(Token term, boolean good) {
    String word =
        Letters.hasCyrillic(term.norm()) ? (good ? "хороший" : "плохой") : (good ? "good" : "bad");
    return new Token(Token.Kind.WORD, word, term.start(), term.start());
  }
}
