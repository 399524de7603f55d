package dev.molva.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Gives a tokenizer's own ids, but asks it only about words that it has not seen lately. Most words
 * have been seen, and a look-up takes a twentieth of the time. Thread-safe.
 */
final class PiecesByWord {
  private static final int WORDS = 1 << 16;
  private static final int CHARACTERS_PER_WORD = 32;

  /** None of these looks past a grapheme. */
  private static final Set<String> LOCAL_NORMALIZERS =
      Set.of("BertNormalizer", "Precompiled", "Lowercase", "NFC", "NFD", "NFKC", "NFKD");

  private final LoadingCache<String, long[]> known;

  /** {@code tokenizer} gives ids between two special tokens, and its spec {@link #suits}. */
  PiecesByWord(Function<String, long[]> tokenizer) {
    known =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(WORDS)
            .weigher((String word, long[] ids) -> 1 + word.length() / CHARACTERS_PER_WORD)
            .build(tokenizer::apply);
  }

  /** Whether a tokenizer cuts each word in the same way, whatever is around it. */
  static boolean suits(JsonNode spec) {
    JsonNode cutter = spec.path("pre_tokenizer");
    List<String> steps = cutter.findValuesAsText("type");
    boolean cutsAtSpaces =
        steps.equals(List.of("BertPreTokenizer"))
            || (steps.equals(List.of("Sequence", "WhitespaceSplit", "Metaspace"))
                && !cutter.findValuesAsText("prepend_scheme").contains("first"));
    return cutsAtSpaces
        && spec.path("normalizer").findValuesAsText("type").stream()
            .allMatch(type -> type.equals("Sequence") || LOCAL_NORMALIZERS.contains(type))
        && spec.path("added_tokens").findValuesAsText("content").stream()
            .noneMatch(token -> token.contains(" "));
  }

  long[] encode(String text) {
    List<long[]> words = new ArrayList<>();
    int length = 2;
    for (int start = 0, end; start <= text.length(); start = end + 1) {
      end = endOfWord(text, start);
      long[] word = known.get(text.substring(start, end));
      words.add(word);
      length += word.length - 2;
    }
    long[] ids = new long[length];
    ids[0] = words.get(0)[0];
    int at = 1;
    for (long[] word : words) {
      // Each word's closing token is overwritten by the next word.
      System.arraycopy(word, 1, ids, at, word.length - 1);
      at += word.length - 2;
    }
    return ids;
  }

  private static int endOfWord(String text, int start) {
    for (int at = text.indexOf(' ', start + 1); at > 0; at = text.indexOf(' ', at + 1)) {
      if (at + 1 < text.length() && isPlain(text.charAt(at - 1)) && isPlain(text.charAt(at + 1))) {
        return at;
      }
    }
    return text.length();
  }

  /** Latin, Cyrillic and signs that never make one grapheme with a space, as an accent does. */
  private static boolean isPlain(char c) {
    return c < 0x300
        || (c >= 0x400 && c <= 0x482)
        || (c >= 0x2010 && c <= 0x2027)
        || (c >= 0x2100 && c <= 0x27BF);
  }
}
