package dev.molva.morph;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;

/** Tokens analysed in a second of one thread's processor time, once the JVM has warmed up. */
public record Speed(double emptyCache, double filledCache) {
  private static final long NANOS_EACH = 2_000_000_000L;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  /** Goes over the sentences again and again: each time as if new, and then with words cached. */
  public static Speed of(List<Conllu> sentences) {
    rate(sentences, true);
    return new Speed(rate(sentences, true), rate(sentences, false));
  }

  private static double rate(List<Conllu> sentences, boolean forget) {
    Lemmatizer lemmatizer = new Lemmatizer();
    long start = THREADS.getCurrentThreadCpuTime();
    long tokens = 0;
    long spent = 0;
    while (spent < NANOS_EACH) {
      lemmatizer = forget ? new Lemmatizer() : lemmatizer;
      for (Conllu sentence : sentences) {
        lemmatizer.analyze(sentence.text(), sentence.tokens());
        tokens += sentence.rows().size();
      }
      spent = THREADS.getCurrentThreadCpuTime() - start;
    }
    return tokens * 1e9 / spent;
  }
}
