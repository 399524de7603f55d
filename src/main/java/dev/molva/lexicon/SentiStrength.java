package dev.molva.lexicon;

import dev.molva.lexicon.Modifier.Role;
import dev.molva.lexicon.Reading.Found;
import dev.molva.morph.Word;
import dev.molva.text.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * SentiStrength (Thelwall et al. 2010): the strongest sentiment of each sign. A word's weight is
 * its listed value moved one step toward 0. {@code docs/enrichment.md} lists the rules.
 */
public final class SentiStrength {
  private static final int STRONGEST = 5;
  private static final double STRETCH = 0.6;
  private static final double NEGATED = -0.5;

  /** Words of boosters that a negator reaches across; the limit keeps the time linear. */
  private static final int MOST_BOOSTERS = 10;

  /** Sad and fond at once. */
  private static final String MISS = "miss";

  /**
   * The rules that can be switched off.
   *
   * @param lemmas whether a word matches by its lemmas too, or only as it is written
   * @param exclamations whether "!" strengthens its sentence, which makes a neutral one positive
   */
  public record Options(boolean lemmas, boolean exclamations) {
    public static final Options DEFAULT = new Options(true, true);
  }

  /**
   * A text's two strengths, and the words behind them.
   *
   * @param positive from 1 to 5
   * @param negative from -1 to -5
   * @param lean the sign of the sum of both scales over all sentences
   */
  public record Result(int positive, int negative, int lean, List<Term> terms) {
    /**
     * The sum of the scales. Where they cancel out, it is 0.5 toward the lean, or -0.25 with none,
     * so that thresholds can give the original's three-class and two-class answers.
     */
    public double score() {
      if (positive + negative != 0 || positive == 1) {
        return positive + negative;
      }
      return lean == 0 ? -0.25 : lean * 0.5;
    }
  }

  private final Reading reading;
  private final Options options;
  private final @Nullable Explanation explanation;
  private final List<Term> terms = new ArrayList<>();
  private int positive = 1;
  private int negative = -1;
  private int sum;

  // The current sentence, and its last word, to which an emoticon may yet add.
  private boolean hasWords;
  private boolean missing;
  private double highest;
  private double lowest;
  private double last;

  private SentiStrength(Reading reading, Options options, @Nullable Explanation explanation) {
    this.reading = reading;
    this.options = options;
    this.explanation = explanation;
  }

  static Result score(Reading reading, Options options, @Nullable Explanation explanation) {
    return new SentiStrength(reading, options, explanation).score();
  }

  private Result score() {
    List<Found> found = reading.terms();
    int next = 0;
    for (int at = 0; at < reading.size(); ) {
      Token token = reading.token(at);
      if (next < found.size() && found.get(next).from() == at) {
        Found term = found.get(next++);
        boolean boosts =
            next < found.size()
                && found.get(next).from() == at + 1
                && reading.is(at, Role.INTENSIFIER);
        if (token.isSmiley()) {
          emoticon(term);
        } else if (boosts || reading.isName(term)) {
          word(0);
        } else {
          term(term);
        }
        at = term.to();
      } else if (token.endsSentence()) {
        at = endSentence(at);
      } else {
        plain(at++);
      }
    }
    endSentence(reading.size());
    return new Result(positive, negative, Integer.signum(sum), terms);
  }

  private void term(Found term) {
    double listed = Math.min(STRONGEST, Math.abs(term.value()));
    Arithmetic weight =
        new Arithmetic(Math.signum(term.value()) * Math.max(0, listed - 1), explanation != null);
    missing |= term.match().phrase().equals(MISS);
    if (weight.value() != 0) {
      weight.strengthen(isStretched(reading.word(term.from())) ? STRETCH : 0, "stretched");
      modify(term, weight);
    }
    if (Math.abs(weight.value()) > 1 && Math.abs(last) > 1 && weight.value() * last > 0) {
      weight.strengthen(1, "second in a row");
    }
    if (listed > 1) {
      report(term.match().phrase(), term.from(), term.to(), weight);
    }
    word(weight.value());
  }

  private void modify(Found term, Arithmetic weight) {
    int before = term.from() - 1;
    Modifier booster = reading.modifier(before, Role.INTENSIFIER);
    if (booster != null) {
      weight.strengthen(boost(booster.value()), reading.modifierName(before));
    }
    while (reading.is(before, Role.INTENSIFIER) && term.from() - before <= MOST_BOOSTERS) {
      before--;
    }
    int negator = reading.is(before, Role.NEGATOR) ? before : reading.inGaps(term, Role.NEGATOR);
    if (negator >= 0 && !reading.holdsNegator(term)) {
      weight.times(weight.value() > 0 ? NEGATED : 0, reading.modifierName(negator));
    }
  }

  /** A booster's step, from its value as an intensifier. */
  private static int boost(double intensity) {
    return intensity >= 0.4 ? 2 : intensity > 0.1 ? 1 : intensity < -0.1 ? -1 : 0;
  }

  private void emoticon(Found term) {
    double weight = Math.signum(term.value()) * Math.max(1, Math.abs(term.value()) - 1);
    report(term.match().phrase(), term.from(), term.to(), new Arithmetic(weight, false));
    hasWords = true;
    last += weight;
  }

  private void plain(int at) {
    Word word = reading.word(at);
    if (word.token().kind() == Token.Kind.WORD && isStretched(word)) {
      Arithmetic weight = new Arithmetic(0, explanation != null);
      weight.plus(STRETCH, "stretched");
      report(word.lemma(), at, at + 1, weight);
      word(STRETCH);
    } else {
      word(0);
    }
  }

  /** Whether it has two letters more than its proper spelling, "xxx" and "www" aside. */
  private static boolean isStretched(Word word) {
    String form = word.token().norm();
    if (!Spellings.isStretched(form)) {
      return false;
    }
    int extra = 0;
    for (int start = 0, end = 1; start < form.length() && extra < 2; start = end++) {
      char c = form.charAt(start);
      while (end < form.length() && form.charAt(end) == c) {
        end++;
      }
      if (end - start > 2 && Character.isLetter(c) && c != 'x' && c != 'w') {
        extra += end - start - (word.lemma().contains(String.valueOf(c).repeat(2)) ? 2 : 1);
      }
    }
    return extra >= 2;
  }

  private void word(double weight) {
    hasWords = true;
    highest = Math.max(highest, last);
    lowest = Math.min(lowest, last);
    last = weight;
  }

  /** Returns the index past the run of marks that starts at {@code at}. */
  private int endSentence(int at) {
    boolean exclaimed = false;
    int end = at;
    for (; end < reading.size() && reading.token(end).endsSentence(); end++) {
      exclaimed |= reading.token(end).norm().equals("!");
    }
    if (hasWords) {
      word(0);
      long up = Math.max(Math.round(1 + highest), missing ? 2 : 1);
      long down = Math.round(-1 + lowest);
      boolean strengthened = exclaimed && options.exclamations();
      if (strengthened && up >= -down) {
        up++;
      } else if (strengthened) {
        down--;
      }
      addSentence((int) Math.min(STRONGEST, up), (int) Math.max(-STRONGEST, down), strengthened);
    }
    hasWords = false;
    missing = false;
    highest = 0;
    lowest = 0;
    return end;
  }

  private void addSentence(int up, int down, boolean exclaimed) {
    positive = Math.max(positive, up);
    negative = Math.min(negative, down);
    sum += up + down;
    if (explanation != null && up - down > 2) {
      explanation.note("sentence: +" + up + ", " + down + (exclaimed ? ", with 1 for \"!\"" : ""));
    }
  }

  private void report(String lemma, int from, int to, Arithmetic weight) {
    Term term = reading.term(lemma, from, to, weight.value());
    terms.add(term);
    if (explanation != null) {
      explanation.add(term, weight.toString());
    }
  }
}
