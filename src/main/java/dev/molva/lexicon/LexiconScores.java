package dev.molva.lexicon;

import dev.molva.morph.Word;
import java.util.List;

/**
 * What both lexicon methods make of a text.
 *
 * @param terms SO-CAL's, whose mean is {@code soCal}
 */
public record LexiconScores(double soCal, List<Term> terms, SentiStrength.Result sentiStrength) {
  /** {@code words} are the text's, or some of them, in order. */
  public static LexiconScores of(Lexicon lexicon, String text, List<Word> words) {
    Reading reading = lexicon.read(text, words);
    SoCal.Result soCal = SoCal.score(reading, null);
    return new LexiconScores(
        soCal.score(),
        soCal.terms(),
        SentiStrength.score(lexicon.forSentiStrength(reading), lexicon.options(), null));
  }
}
