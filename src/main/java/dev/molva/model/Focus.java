package dev.molva.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.SetupException;

/**
 * How the lexicon shapes what a model reads. It is recorded in the model's own config, so that
 * training and serving agree.
 *
 * @param ngram the words kept around each sentiment term, as in LeBERT; 0 keeps the whole text
 * @param firstOnly whether only the first term's words are kept
 * @param replaceTerms whether each term becomes "good" or "bad"
 */
public record Focus(int ngram, boolean firstOnly, boolean replaceTerms) {
  public static final Focus WHOLE = new Focus(0, false, false);

  /** From the {@code molva} part of a config. */
  public static Focus of(JsonNode molva) {
    int ngram = molva.path("ngram").asInt(0);
    String windows = molva.path("windows").asText("all");
    if (ngram < 0 || !windows.matches("all|first")) {
      throw new SetupException("molva.ngram must be 0 or more, and molva.windows all or first");
    }
    return new Focus(ngram, windows.equals("first"), molva.path("replace_terms").asBoolean());
  }
}
