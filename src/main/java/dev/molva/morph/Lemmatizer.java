package dev.molva.morph;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.molva.text.Letters;
import dev.molva.text.Token;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import morfologik.stemming.Dictionary;
import morfologik.stemming.DictionaryLookup;
import morfologik.stemming.WordData;

/**
 * Dictionary lemmas for Russian and English, word by word with no context. A word that is not in
 * the dictionary is its own lemma. Thread-safe.
 */
public final class Lemmatizer {
  private static final int LONGEST_WORD = 64;
  private static final int CACHED_WORDS = 50_000;
  private static final Pattern FUNCTION_TAG =
      Pattern.compile("(PREP|CONJ|PARTICLE|PNN|PRDC|NumC|IN|CC|DT|MD|PRP)\\b.*");
  private static final Pattern ADJECTIVE_TAG = Pattern.compile("(ADJ|JJ).*");

  /**
   * Far more common in brand feeds than the words that they share forms with (быль, банка, doe).
   */
  private static final Set<String> COMMON =
      Set.of("быть", "стать", "мочь", "банк", "be", "do", "have", "see", "get", "go");

  private final Dictionary russian = dictionary("ru/russian.dict");
  private final Dictionary english = dictionary("en/english.dict");
  private final LoadingCache<String, Readings> cache =
      Caffeine.newBuilder().maximumSize(CACHED_WORDS).executor(Runnable::run).build(this::lookUp);

  private record Readings(List<String> lemmas, Pos pos) {}

  private record Reading(String lemma, String tag) {
    /** Lower is likelier. */
    int rank(String form) {
      if (COMMON.contains(lemma)) {
        return 1;
      }
      if (FUNCTION_TAG.matcher(tag).matches()) {
        return 0;
      }
      if (tag.contains(":Fam") || tag.contains(":IMP:") || tag.startsWith("DPT")) {
        return 5;
      }
      return lemma.equals(form) ? 2 : tag.startsWith("NN") ? 3 : 4;
    }
  }

  /** One word for each token; anything but a word or hashtag has its spelling as its lemma. */
  public List<Word> analyze(String text, List<Token> tokens) {
    List<Word> words = new ArrayList<>(tokens.size());
    for (Token token : tokens) {
      if (token.isWordOrHashtag() && token.norm().length() <= LONGEST_WORD) {
        Readings readings = cache.get(token.norm());
        words.add(new Word(token, readings.lemmas(), readings.pos(), "", 1));
      } else {
        words.add(
            new Word(token, List.of(token.norm()), token.isSmiley() ? Pos.SYM : Pos.PUNCT, "", 1));
      }
    }
    return words;
  }

  private Readings lookUp(String word) {
    DictionaryLookup lookup = new DictionaryLookup(Letters.hasCyrillic(word) ? russian : english);
    boolean stretched = !Letters.squeeze(word, 2).equals(word);
    for (String form :
        stretched
            ? List.of(word, Letters.squeeze(word, 2), Letters.squeeze(word, 1))
            : List.of(word)) {
      List<Reading> readings = new ArrayList<>();
      for (WordData entry : lookup.lookup(form)) {
        readings.add(
            new Reading(Letters.fold(entry.getStem().toString()), String.valueOf(entry.getTag())));
      }
      if (!readings.isEmpty()) {
        readings.sort(Comparator.comparingInt(reading -> reading.rank(form)));
        // A function word's other readings ("при" as a form of "переть") are never meant.
        List<Reading> kept = readings.get(0).rank(form) == 0 ? readings.subList(0, 1) : readings;
        return new Readings(
            kept.stream().map(Reading::lemma).distinct().toList(),
            kept.stream().anyMatch(reading -> ADJECTIVE_TAG.matcher(reading.tag()).matches())
                ? Pos.ADJ
                : kept.get(0).tag().startsWith("VB")
                    ? Pos.VERB
                    : kept.get(0).tag().matches("(ADV|RB).*")
                        ? Pos.ADV
                        : kept.get(0).tag().startsWith("NN") ? Pos.NOUN : Pos.PART);
      }
    }
    return new Readings(List.of(word), Pos.X);
  }

  private static Dictionary dictionary(String name) {
    try {
      return Dictionary.read(
          Objects.requireNonNull(
              Lemmatizer.class.getResource("/org/languagetool/resource/" + name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
