package dev.molva.scoring;

import org.jspecify.annotations.Nullable;

/**
 * A post with all that was found in it; a deletion has no findings.
 *
 * @param post with its text masked, unless masking is off
 * @param revision 0 when scored live, and higher for each replay that is promoted
 */
public record ScoredPost(Post post, @Nullable Findings findings, long revision) {
  public record Findings(Enrichment enrichment, Verdict verdict, String model) {}

  public ScoredPost(Post post, @Nullable Findings findings) {
    this(post, findings, 0);
  }
}
