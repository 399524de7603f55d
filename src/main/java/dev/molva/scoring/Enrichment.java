package dev.molva.scoring;

import dev.molva.lexicon.LexiconScores;
import dev.molva.text.Language;
import java.util.List;

/**
 * What is known of a post without a model.
 *
 * @param ownBrands those of its brands whose own account wrote it
 */
public record Enrichment(
    Language language,
    List<String> lemmas,
    LexiconScores lexicon,
    List<String> topics,
    boolean retweet,
    List<String> ownBrands) {}
