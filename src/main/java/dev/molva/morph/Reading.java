package dev.molva.morph;

/**
 * One way to read a word.
 *
 * @param origin a hash of what proposed it, from which the tagger learns how far to trust it
 * @param usage how common the lemma is, and whether it is a name: see {@link Usage}
 */
record Reading(String lemma, Tag tag, int origin, int usage) {
  boolean isOf(String otherLemma, Pos pos) {
    return tag.pos == pos && lemma.equals(otherLemma);
  }
}
