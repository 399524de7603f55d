package dev.molva.brand;

import dev.molva.text.Letters;
import dev.molva.text.Token;
import dev.molva.text.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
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

  private final Node root = new Node();

  private static final class Node {
    final Map<Character, Node> letters = new HashMap<>(2);
    final Map<List<String>, Node> afterEnding = new HashMap<>(2);
    final List<Name> names = new ArrayList<>(0);
  }

  /**
   * @param distinctive long enough to be recognised with no boundary around it, as in @megafonhelp
   * @param only restricts a name that was written with "@" or "#" to that kind of token
   */
  private record Name(String brand, boolean exception, boolean distinctive, @Nullable Kind only) {}

  private record Match(Name name, int end) {}

  /** Returns false if the name has no letter or digit to match. */
  boolean add(String brand, String name, boolean exception) {
    Node node = root;
    for (MatchResult word : NAME_WORD.matcher(Letters.fold(name)).results().toList()) {
      Declension declension = Declension.of(word.group());
      for (int i = 0; i < declension.stem().length(); i++) {
        char letter = Letters.skeleton(declension.stem().charAt(i));
        node = node.letters.computeIfAbsent(letter, unused -> new Node());
      }
      node = node.afterEnding.computeIfAbsent(declension.endings(), unused -> new Node());
    }
    Kind only = name.startsWith("@") ? Kind.HANDLE : name.startsWith("#") ? Kind.HASHTAG : null;
    boolean distinctive = name.chars().filter(Character::isLetter).count() >= SHORTEST_DISTINCTIVE;
    return node != root && node.names.add(new Name(brand, exception, distinctive, only));
  }

  /** Mentions in text order, not overlapping; of those that start together, the longest. */
  List<Mention> find(String text, List<Token> tokens) {
    List<Mention> mentions = new ArrayList<>();
    List<Match> matches = new ArrayList<>();
    Map<String, Integer> exceptedUntil = new HashMap<>();
    int free = 0;
    for (Token token : tokens) {
      if (!token.isWordOrHashtag() && token.kind() != Kind.HANDLE) {
        continue;
      }
      boolean tag = token.kind() != Kind.WORD;
      int first = tag ? token.start() + 1 : token.start();
      for (int at = first; at < token.end(); at++) {
        boolean startsClean = isBoundary(text, at);
        if (at < free || !(startsClean || tag)) {
          continue;
        }
        matches.clear();
        walk(root, text, at, matches);
        matches.removeIf(
            match ->
                !(startsClean && (match.end() == token.end() || isBoundary(text, match.end())))
                    && !(tag && match.name().distinctive() && match.end() <= token.end()));
        Match best = choose(matches, token.kind(), exceptedUntil);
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
      node = node.letters.get(Letters.skeleton(text, at));
      if (node == null) {
        return;
      }
      at = afterLetter(text, at);
      for (Map.Entry<List<String>, Node> edge : node.afterEnding.entrySet()) {
        for (String ending : edge.getKey()) {
          int end = after(ending, text, at);
          if (end >= 0) {
            wordEnds(edge.getValue(), text, end, matches);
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
    if ((Character.isLetter(before) || Letters.isAccent(before)) && Character.isLetter(after)) {
      return Character.isLowerCase(before) && Character.isUpperCase(after);
    }
    return !(Character.isDigit(before) && Character.isDigit(after));
  }
}
