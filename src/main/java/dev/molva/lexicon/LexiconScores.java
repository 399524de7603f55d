package dev.molva.lexicon;

import dev.molva.morph.Word;
import java.util.List;

/**
 * What both lexicon methods make of a text. {@code positive} and {@code negative} are
 * SentiStrength's.
 */
public record LexiconScores(double soCal, int positive, int negative, List<SoCal.Term> terms) {
  public static LexiconScores of(Lexicon lexicon, String text, List<Word> words) {
    SoCal.Result soCal = SoCal.score(lexicon, text, words);
    return new LexiconScores(soCal.score(), 1, -1, soCal.terms());
  }
}
