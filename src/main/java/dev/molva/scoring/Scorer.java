package dev.molva.scoring;

import dev.molva.brand.Catalogue;
import dev.molva.lexicon.Lexicon;
import dev.molva.lexicon.SoCal;
import dev.molva.model.Model;
import dev.molva.morph.Lemmatizer;
import dev.molva.morph.Word;
import dev.molva.scoring.ScoredPost.Findings;
import dev.molva.text.Language;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/**
 * Enriches and scores posts on its own threads: the one path for the stream, the command line and
 * evaluation. It owns the model. Callers bound how many posts they have in flight.
 */
public final class Scorer implements AutoCloseable {
  private final Lemmatizer lemmatizer = new Lemmatizer();
  private final Lexicon lexicon = Lexicon.bundled();
  private final Catalogue catalogue;
  private final Model model;
  private final ExecutorService workers;

  public Scorer(Catalogue catalogue, Model model, int threads) {
    this.catalogue = catalogue;
    this.model = model;
    workers =
        Executors.newFixedThreadPool(
            threads,
            BasicThreadFactory.builder().namingPattern("molva-worker-%d").daemon(true).build());
  }

  /**
   * {@code post} is called on a worker, so it may decode or block. What it throws fails the result.
   */
  public CompletableFuture<ScoredPost> score(Supplier<Post> post) {
    return CompletableFuture.completedFuture(post)
        .thenComposeAsync(supplier -> enrich(supplier.get()), workers);
  }

  private CompletableFuture<ScoredPost> enrich(Post post) {
    if (post.deleted()) {
      return CompletableFuture.completedFuture(new ScoredPost(post, null));
    }
    Passage passage = Passage.of(post, catalogue);
    List<Word> words = lemmatizer.analyze(passage.tokens());
    List<String> lemmas = words.stream().filter(Word::isLexical).map(Word::lemma).toList();
    Language language = Language.of(passage.tokens());
    SoCal.Result soCal = SoCal.score(lexicon, post.text(), words);
    return Verdict.of(passage, model)
        .thenApply(
            verdict ->
                new ScoredPost(post, new Findings(language, lemmas, soCal, verdict, model.id())));
  }

  /** Abandons unfinished posts. */
  @Override
  public void close() {
    workers.shutdownNow();
    try {
      // Native memory is freed only once no worker can be using it.
      if (workers.awaitTermination(1, TimeUnit.MINUTES)) {
        model.close();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
