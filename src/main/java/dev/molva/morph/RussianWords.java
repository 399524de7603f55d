package dev.molva.morph;

import dev.molva.text.Letters;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The readings of a word in a Russian text: from the dictionary or, failing that, guessed. */
final class RussianWords implements Readings.Source {
  private static final Charset KOI8 = Charset.forName("KOI8-R");

  private static final int KNOWN = 1;
  private static final int STRETCHED = 2;
  private static final int RESPELT = 3;
  private static final int HYPHENATED = 4;
  private static final int COMPOUND = 8;
  private static final int BY_ENDING = 32;

  private static final int SHORTEST_PART = 4;
  private static final int SHORTEST_RESPELT = 5;
  private static final String[][] SLIPS = {
    {"о", "а"},
    {"а", "о"},
    {"е", "и"},
    {"и", "е"},
    {"ь", "ъ"},
    {"ъ", "ь"},
    {"ь", ""},
    {"нн", "н"},
    {"н", "нн"},
    {"сс", "с"},
    {"с", "сс"},
    {"стн", "сн"},
    {"сн", "стн"},
    {"з", "с"},
    {"с", "з"}
  };
  private static final Pos[] UNINFLECTED = {Pos.NOUN, Pos.PROPN, Pos.ADV, Pos.INTJ, Pos.X};
  private static final Pattern NUMBER_WITH_ENDING = Pattern.compile("(\\d+)-?[а-я]{1,3}");
  private static final Pattern RUN = Pattern.compile("(\\p{L})\\1{2,}");
  private static final Pattern ROMAN = Pattern.compile("[ivxlх]+");

  private final Automaton dictionary = dictionary();
  private final Map<Integer, List<Inflection>> paradigms = new ConcurrentHashMap<>();
  private final RussianConventions conventions =
      new RussianConventions(new Usage("ru/hunspell/ru_RU.dict", KOI8));
  private final ListedWords listed = new ListedWords("russian.tsv");
  private final Endings endings;
  private final EnglishWords english;

  RussianWords(Endings endings, EnglishWords english) {
    this.endings = endings;
    this.english = english;
  }

  static Automaton dictionary() {
    return new Automaton("ru/russian.dict", KOI8);
  }

  @Override
  public void propose(String word, Shape shape, Readings readings) {
    lookUp(word, 0, shape, KNOWN, readings);
    listed.addTo(readings, word);
    if (readings.list().isEmpty()) {
      if (Character.isDigit(word.charAt(0)) && number(word, readings)) {
        return;
      }
      if (Letters.isCyrillic(word.charAt(word.length() - 1))) {
        guess(word, shape, readings);
      } else {
        foreign(word, readings);
      }
    } else {
      readings.markKnown();
      if (shape.mayBeName() && word.length() <= SHORTEST_PART) {
        readings.add(word, "short name", Pos.PROPN);
      }
    }
    if (shape == Shape.HASHTAG) {
      List<Reading> found = List.copyOf(readings.list());
      if (!readings.isKnown()) {
        readings.add(word, "hashtag", Pos.X);
      }
      for (Reading reading : found) {
        readings.add(reading.lemma(), Tag.of(Pos.X), reading.origin() + 7, reading.usage());
      }
    }
  }

  private static boolean number(String word, Readings readings) {
    if (Character.isDigit(word.charAt(word.length() - 1))) {
      readings.add(word, "digits", Pos.NUM, Pos.ADJ);
      return true;
    }
    Matcher number = NUMBER_WITH_ENDING.matcher(word);
    if (number.matches()) {
      readings.add(number.group(1), "number", Pos.NUM);
      readings.add(number.group(1) + "-й", "number", Pos.ADJ);
      readings.add(word, "number as written", Pos.NUM, Pos.NOUN);
    }
    return !readings.list().isEmpty();
  }

  private void foreign(String word, Readings readings) {
    readings.add(word, "foreign", Pos.X, Pos.PROPN);
    if (ROMAN.matcher(word).matches()) {
      readings.add(word, "roman", Pos.ADJ);
    }
    for (Inflection inflection : english.inflections(word)) {
      readings.add(inflection.lemma(word), "english", Pos.X);
    }
  }

  /** Proposes readings as if the dictionary lacked the word. */
  void guess(String word, Shape shape, Readings readings) {
    if (Letters.isStretched(word)) {
      String plain = RUN.matcher(word).replaceAll("$1");
      if (!lookUp(Letters.squeeze(word, 2), 0, shape, STRETCHED, readings)
          && !lookUp(plain, 0, shape, STRETCHED, readings)) {
        guess(plain, shape, readings);
      }
      return;
    }
    if (word.length() >= SHORTEST_RESPELT && !shape.mayBeName()) {
      respell(word, shape, readings);
    }
    int hyphen = word.lastIndexOf('-');
    if (hyphen < 0 || !lookUp(word, hyphen + 1, shape, HYPHENATED, readings)) {
      for (int from = 2; from <= word.length() - SHORTEST_PART; from++) {
        if (lookUp(word, from, shape, COMPOUND + Math.min(8, word.length() - from), readings)) {
          break;
        }
      }
    }
    for (Endings.Guess guess : endings.guesses(word)) {
      if (shape.mayBeName() || !guess.isName()) {
        int source = BY_ENDING + guess.rarity();
        conventions.add(word, guess.inflection(), shape, source, false, readings);
      }
    }
    for (Pos pos : UNINFLECTED) {
      if (!readings.has(word, pos)) {
        readings.add(word, "unknown", pos);
      }
    }
  }

  /** Tries the commonest spelling mistakes, one at a time. */
  private void respell(String word, Shape shape, Readings readings) {
    for (String[] slip : SLIPS) {
      for (int at = word.indexOf(slip[0]); at >= 0; at = word.indexOf(slip[0], at + 1)) {
        String respelt = word.substring(0, at) + slip[1] + word.substring(at + slip[0].length());
        if (lookUp(respelt, 0, shape, RESPELT, readings)) {
          return;
        }
      }
    }
  }

  /** Inflects a word as the dictionary does the part of it that starts at {@code from}. */
  private boolean lookUp(String word, int from, Shape shape, int source, Readings readings) {
    int node = dictionary.find(word.substring(from));
    if (node == Automaton.ABSENT) {
      return false;
    }
    List<Inflection> paradigm = paradigms.get(node);
    if (paradigm == null) {
      paradigm = paradigms.computeIfAbsent(node, dictionary::inflections);
    }
    int before = readings.list().size();
    for (Inflection inflection : paradigm) {
      if (source == KNOWN
          || shape.mayBeName()
          || !RussianTag.of(inflection.tags().get(0)).isName()) {
        conventions.add(word, inflection, shape, source, from == 0, readings);
      }
    }
    return readings.list().size() > before;
  }
}
