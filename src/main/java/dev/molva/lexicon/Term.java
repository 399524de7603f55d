package dev.molva.lexicon;

/**
 * A lexicon entry found in a text.
 *
 * @param lemma the entry
 * @param start counted in code points, as is {@code end}
 * @param value what it comes to after the method's rules
 */
public record Term(String lemma, int start, int end, double value) {}
