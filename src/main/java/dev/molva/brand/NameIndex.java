package dev.molva.brand;

import dev.molva.morph.Pos;
import dev.molva.morph.Word;
import dev.molva.text.Letters;
import dev.molva.text.Token;
import dev.molva.text.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds names in a text, in a time that does not depend on how many names there are.
 *
 * <p>It is a trie of {@linkplain Letters#skeleton skeleton} letters. Each word of a name is a stem
 * followed by any of its endings, and the gap between words is optional, so one path covers
 * "Альфа-Банк", "альфа банка" and "#альфабанк". Thread-safe once filled.
 */
final class NameIndex {
  private static final Pattern NAME_WORD = Pattern.compile("\\p{L}+|\\p{N}+");
  private static final int LONGEST_GAP = 3;
  private static final int SHORTEST_DISTINCTIVE = 6;

  /** The tagger must be this sure before a name's form is taken for another word. */
  private static final float SURE = 0.9f;

  private final Node root = new Node();

  private static final class Node {
    private static final Node[] NO_NODES = {};

    /** One for each of {@link #next}. */
    private String letters = "";

    private Node[] next = NO_NODES;
    List<Ending> endings = List.of();
    List<Name> names = List.of();

    @Nullable Node next(char letter) {
      int index = letters.indexOf(letter);
      return index < 0 ? null : next[index];
    }

    Node addLetter(char letter) {
      if (letters.indexOf(letter) < 0) {
        letters = letters.concat(String.valueOf(letter));
        next = ArrayUtils.add(next, new Node());
      }
      return next[letters.indexOf(letter)];
    }

    Node addEndings(List<String> spellings) {
      for (Ending ending : endings) {
        if (ending.spellings().equals(spellings)) {
          return ending.node();
        }
      }
      Ending added = new Ending(spellings, new Node());
      endings = with(endings, added);
      return added.node();
    }
  }

  /** Any of the spellings ends a word of a name, and leads to the node. */
  private record Ending(List<String> spellings, Node node) {}

  /**
   * @param distinctive long enough to be recognised with no boundary around it, as in @megafonhelp
   * @param only restricts a name that was written with "@" or "#" to that kind of token
   * @param noun the folded name, if it is one singular noun
   */
  private record Name(
      String brand,
      boolean exception,
      boolean distinctive,
      @Nullable Kind only,
      @Nullable String noun) {}

  private record Match(Name name, int end) {}

  /** Returns false if the name has no letter or digit to match. */
  boolean add(String brand, String name, boolean exception) {
    Node node = root;
    String folded = Letters.fold(name);
    String noun = null;
    for (Matcher word = NAME_WORD.matcher(folded); word.find(); ) {
      Declension declension = Declension.of(word.group());
      for (int i = 0; i < declension.stem().length(); i++) {
        node = node.addLetter(Letters.skeleton(declension.stem().charAt(i)));
      }
      node = node.addEndings(declension.endings());
      noun = word.group().equals(folded) && declension.isSingularNoun() ? folded : null;
    }
    if (node == root) {
      return false;
    }
    Kind only = name.startsWith("@") ? Kind.HANDLE : name.startsWith("#") ? Kind.HASHTAG : null;
    boolean distinctive = name.chars().filter(Character::isLetter).count() >= SHORTEST_DISTINCTIVE;
    node.names = with(node.names, new Name(brand, exception, distinctive, only, noun));
    return true;
  }

  private static <T> List<T> with(List<T> list, T more) {
    List<T> longer = list.isEmpty() ? new ArrayList<>(1) : list;
    longer.add(more);
    return longer;
  }

  /** Mentions in text order, not overlapping; of those that start together, the longest. */
  List<Mention> find(String text, List<Word> words) {
    List<Mention> mentions = new ArrayList<>();
    List<Match> matches = new ArrayList<>();
    Map<String, Integer> exceptedUntil = new HashMap<>();
    int free = 0;
    for (Word word : words) {
      Token token = word.token();
      if (!token.isWordOrHashtag() && token.kind() != Kind.HANDLE) {
        continue;
      }
      boolean tag = token.kind() != Kind.WORD;
      int first = tag ? token.start() + 1 : token.start();
      for (int at = first; at < token.end(); at++) {
        if (at < free || !(tag || isBoundary(text, at))) {
          continue;
        }
        walk(root, text, at, matches);
        if (!matches.isEmpty()) {
          sift(matches, text, at, word);
        }
        if (matches.isEmpty() && at == token.start()) {
          matchLemma(word, matches);
        }
        Match best = matches.isEmpty() ? null : choose(matches, token.kind(), exceptedUntil);
        matches.clear();
        if (best != null) {
          boolean whole = token.kind() == Kind.HANDLE;
          int start = Math.max(free, whole || at == first ? token.start() : at);
          free = whole ? Math.max(token.end(), best.end()) : best.end();
          mentions.add(new Mention(best.name().brand(), start, free));
        }
      }
    }
    return mentions;
  }

  /** Drops the matches from {@code at} that are part of another word, or a form of one. */
  private static void sift(List<Match> matches, String text, int at, Word word) {
    Token token = word.token();
    boolean tag = token.kind() != Kind.WORD;
    boolean startsClean = isBoundary(text, at);
    matches.removeIf(
        match ->
            !(startsClean && (match.end() == token.end() || isBoundary(text, match.end())))
                && !(tag && match.name().distinctive() && match.end() <= token.end()));
    if (at == token.start() && (Character.isLowerCase(text.charAt(at)) || !isNoun(word))) {
      matches.removeIf(match -> match.end() == token.end() && isOtherWord(word, match.name()));
    }
  }

  /** "Стали" is a form of the name Сталь, but not in "цены стали выше". */
  private static boolean isOtherWord(Word word, Name name) {
    String noun = name.noun();
    return noun != null
        && !name.exception()
        && word.known()
        && word.confidence() >= SURE
        && word.pos() != Pos.PROPN
        && !word.token().norm().equals(noun)
        && !word.lemma().equals(noun)
        && !word.lemma().endsWith("овский");
  }

  /**
   * Finds the forms that endings alone do not give: "Перекрёстке", "Сбеееер", "билайнов". A plural
   * that the dictionary knows, such as "мегафоны", is no name.
   */
  private void matchLemma(Word word, List<Match> matches) {
    String lemma = word.lemma();
    if (!isNoun(word) || lemma.equals(word.token().norm())) {
      return;
    }
    walk(root, lemma, 0, matches);
    if (!matches.isEmpty()) {
      boolean commonPlural = word.known() && word.features().contains("Number=Plur");
      matches.removeIf(match -> commonPlural || !lemma.equals(match.name().noun()));
      matches.replaceAll(match -> new Match(match.name(), word.token().end()));
    }
  }

  private static boolean isNoun(Word word) {
    return word.pos() == Pos.NOUN || word.pos() == Pos.PROPN;
  }

  private static @Nullable Match choose(
      List<Match> matches, Kind kind, Map<String, Integer> exceptedUntil) {
    for (Match match : matches) {
      if (match.name().exception()) {
        exceptedUntil.merge(match.name().brand(), match.end(), Math::max);
      }
    }
    Match best = null;
    for (Match match : matches) {
      Name name = match.name();
      if (match.end() > exceptedUntil.getOrDefault(name.brand(), 0)
          && (name.only() == null || name.only() == kind)
          && (best == null || match.end() > best.end())) {
        best = match;
      }
    }
    return best;
  }

  private static void walk(Node from, String text, int start, List<Match> matches) {
    Node node = from;
    for (int at = start; at < text.length(); ) {
      node = node.next(Letters.skeleton(text, at));
      if (node == null) {
        return;
      }
      at = afterLetter(text, at);
      for (int i = 0; i < node.endings.size(); i++) {
        Ending ending = node.endings.get(i);
        for (String spelling : ending.spellings()) {
          int end = after(spelling, text, at);
          if (end >= 0) {
            wordEnds(ending.node(), text, end, matches);
          }
        }
      }
    }
  }

  private static void wordEnds(Node node, String text, int end, List<Match> matches) {
    node.names.forEach(name -> matches.add(new Match(name, end)));
    int next = end;
    while (next < text.length() && next < end + LONGEST_GAP && isGap(text, next)) {
      next++;
    }
    walk(node, text, next, matches);
  }

  /** Where an ending that starts at {@code start} stops, or -1 if it is not there. */
  private static int after(String ending, String text, int start) {
    int at = start;
    for (int i = 0; i < ending.length(); i++, at = afterLetter(text, at)) {
      if (at >= text.length() || Letters.skeleton(text, at) != ending.charAt(i)) {
        return -1;
      }
    }
    return at;
  }

  private static int afterLetter(String text, int at) {
    int next = at + 1;
    while (next < text.length() && Letters.isAccent(text.charAt(next))) {
      next++;
    }
    return next;
  }

  /** A full stop joins "Mail.ru", but one before a space ends a sentence. */
  private static boolean isGap(String text, int at) {
    char c = text.charAt(at);
    return " \u00a0-‐‑–_&+'’()«»\"".indexOf(c) >= 0 || (c == '.' && !text.startsWith(" ", at + 1));
  }

  /** Names start and end where letters meet anything else, or at a capital in #СпасибоСбер. */
  private static boolean isBoundary(String text, int at) {
    if (at == 0 || at == text.length()) {
      return true;
    }
    char before = text.charAt(at - 1);
    char after = text.charAt(at);
    if (Letters.isPlainRussian(before) && Letters.isPlainRussian(after)) {
      return before >= 'а' && after < 'а';
    }
    if ((Character.isLetter(before) || Letters.isAccent(before)) && Character.isLetter(after)) {
      return Character.isLowerCase(before) && Character.isUpperCase(after);
    }
    return !(Character.isDigit(before) && Character.isDigit(after));
  }
}
