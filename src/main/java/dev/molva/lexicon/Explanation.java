package dev.molva.lexicon;

import dev.molva.morph.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Both methods' working, for a person: the text with its terms in brackets, then the arithmetic.
 */
public final class Explanation {
  private final int[] codePoints;
  private final BitSet starts = new BitSet();
  private final BitSet ends = new BitSet();
  private final List<String> lines = new ArrayList<>();

  private Explanation(String text) {
    codePoints = printable(text).codePoints().toArray();
  }

  /** Spaces for control characters, so that a post cannot steer a terminal or forge a line. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  public static String of(Lexicon lexicon, String text, List<Word> words) {
    Explanation explanation = new Explanation(text);
    Reading reading = lexicon.read(text, words);
    explanation.addSoCal(reading);
    explanation.addSentiStrength(lexicon.forSentiStrength(reading), lexicon.options());
    return explanation.marked() + "\n" + String.join("\n", explanation.lines);
  }

  void add(Term term, String arithmetic) {
    starts.set(term.start());
    ends.set(term.end());
    note(new String(codePoints, term.start(), term.end() - term.start()) + ": " + arithmetic);
  }

  void note(String line) {
    lines.add("  " + line);
  }

  private void addSoCal(Reading reading) {
    int heading = lines.size();
    SoCal.Result result = SoCal.score(reading, this);
    List<Term> terms = result.terms();
    String mean =
        terms.stream()
            .map(term -> Arithmetic.format(term.value()))
            .collect(Collectors.joining(" + ", " = (", ") ÷ " + terms.size()))
            .replace("+ -", "- ");
    lines.add(
        heading, "SO-CAL: " + Arithmetic.format(result.score()) + (terms.size() > 1 ? mean : ""));
  }

  private void addSentiStrength(Reading reading, SentiStrength.Options options) {
    int heading = lines.size();
    SentiStrength.Result result = SentiStrength.score(reading, options, this);
    lines.add(heading, "SentiStrength: +" + result.positive() + ", " + result.negative());
  }

  private String marked() {
    StringBuilder marked = new StringBuilder();
    for (int i = 0; i < codePoints.length; i++) {
      marked.append(starts.get(i) ? "[" : "").appendCodePoint(codePoints[i]);
      marked.append(ends.get(i + 1) ? "]" : "");
    }
    return marked.toString();
  }
}
