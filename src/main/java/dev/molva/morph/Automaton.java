package dev.molva.morph;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import morfologik.fsa.FSA;

/**
 * One of LanguageTool's dictionaries, whose entries are a word, "+" and the rest. All words with
 * the same rests lead to one node, so callers decode a node once, not once for each word.
 */
final class Automaton {
  static final int ABSENT = -1;

  private static final byte SEPARATOR = '+';
  private static final int LETTERS = 0x460;

  private final FSA fsa;
  private final Charset charset;
  private final byte[] labels = new byte[LETTERS];

  /** The nodes after each pair of first bytes, where the lists of arcs to scan are longest. */
  private final int[] afterPair = new int[1 << 16];

  /** Finds only words whose letters each take one byte in {@code charset}. */
  Automaton(String resource, Charset charset) {
    String path = "/org/languagetool/resource/" + resource;
    try (InputStream in = Objects.requireNonNull(Automaton.class.getResourceAsStream(path))) {
      fsa = FSA.read(new BufferedInputStream(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.charset = charset;
    for (int label = 0; label < 256; label++) {
      char letter = new String(new byte[] {(byte) label}, charset).charAt(0);
      if (letter < LETTERS && label != SEPARATOR) {
        labels[letter] = (byte) label;
      }
    }
    for (int one = fsa.getFirstArc(fsa.getRootNode()); one != 0; one = fsa.getNextArc(one)) {
      for (int two = fsa.getFirstArc(fsa.getEndNode(one)); two != 0; two = fsa.getNextArc(two)) {
        afterPair[pair(fsa.getArcLabel(one), fsa.getArcLabel(two))] = fsa.getEndNode(two);
      }
    }
  }

  /** The node after a word and its "+", or ABSENT. */
  int find(String word) {
    int node = word.isEmpty() ? 0 : afterPair[pair(label(word, 0), label(word, 1))];
    for (int i = 2; i <= word.length() && node != 0; i++) {
      int arc = fsa.getArc(node, label(word, i));
      node = arc == 0 || fsa.isArcTerminal(arc) ? 0 : fsa.getEndNode(arc);
    }
    return node == 0 ? ABSENT : node;
  }

  /** The first byte of a node's first rest. */
  int first(int node) {
    return fsa.getArcLabel(fsa.getFirstArc(node));
  }

  /** Reads a node's rests as a dictionary of lemmas has them. */
  List<Inflection> inflections(int node) {
    List<Inflection> inflections = new ArrayList<>();
    for (ByteBuffer bytes : fsa.getSequences(node)) {
      String rest = charset.decode(bytes).toString();
      int tag = rest.indexOf(SEPARATOR, 1);
      int cut = (rest.charAt(0) - 'A') & 0xFF;
      String append = rest.substring(1, tag).replace('ё', 'е');
      if (inflections.isEmpty() || !inflections.get(inflections.size() - 1).is(cut, append)) {
        inflections.add(new Inflection(cut, append, new ArrayList<>(2)));
      }
      inflections.get(inflections.size() - 1).tags().add(rest.substring(tag + 1).intern());
    }
    return inflections;
  }

  /** Gives every word with its node. */
  void forEach(ObjIntConsumer<String> action) {
    forEach(fsa.getRootNode(), new byte[256], 0, action);
  }

  private void forEach(int node, byte[] word, int length, ObjIntConsumer<String> action) {
    for (int arc = fsa.getFirstArc(node); arc != 0; arc = fsa.getNextArc(arc)) {
      word[length] = fsa.getArcLabel(arc);
      if (word[length] == SEPARATOR) {
        action.accept(new String(word, 0, length, charset), fsa.getEndNode(arc));
      } else if (!fsa.isArcTerminal(arc)) {
        forEach(fsa.getEndNode(arc), word, length + 1, action);
      }
    }
  }

  private byte label(String word, int at) {
    if (at == word.length()) {
      return SEPARATOR;
    }
    return word.charAt(at) < LETTERS ? labels[word.charAt(at)] : 0;
  }

  private static int pair(byte one, byte two) {
    return (one & 0xFF) << 8 | (two & 0xFF);
  }
}
