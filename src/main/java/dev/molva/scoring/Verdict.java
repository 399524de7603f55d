package dev.molva.scoring;

import dev.molva.model.Sentiment;
import java.util.Map;

/**
 * The sentiment of a whole post and toward each of its brands.
 *
 * @param brands in the order of {@link Passage#brands}
 */
public record Verdict(Sentiment overall, Map<String, Sentiment> brands) {}
