package dev.molva.model;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A sentiment classifier. Thread-safe. */
public interface Model extends AutoCloseable {
  /** Stands for a brand's name in the texts given to a model that {@link #readsMarkers}. */
  String MARKER = "Ⓑ";

  /** The name and a hash of the files, such as {@code default@3f9a1c}. */
  String id();

  /** Whether the model was trained to give a sentiment at each {@link #MARKER}. */
  boolean readsMarkers();

  default Focus focus() {
    return Focus.WHOLE;
  }

  /** Reads a text of any length, in as many windows as it takes. */
  CompletableFuture<Reading> read(String text);

  @Override
  void close();

  /** What a model made of one text. */
  interface Reading {
    Sentiment overall();

    /**
     * The sentiment toward one brand.
     *
     * @param markers which of the text's markers are that brand's, counted from 0
     * @param subject whether the text is known to be about the brand, so that its windows that do
     *     not name it count too. Must be true if there are no markers.
     */
    Sentiment toward(List<Integer> markers, boolean subject);
  }
}
