package dev.molva.scoring;

import dev.molva.lexicon.Lexicon;
import dev.molva.model.Model;
import dev.molva.model.Model.Reading;
import dev.molva.model.Sentiment;
import dev.molva.morph.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Labels with a neural model, which it owns: at its markers if it has them, else by clauses. */
public final class ModelLabeller implements Labeller {
  private final Model model;
  private final Selection selection;

  public ModelLabeller(Model model, Lexicon lexicon) {
    this.model = model;
    selection = new Selection(model.focus(), lexicon);
  }

  @Override
  public String id() {
    return model.id();
  }

  @Override
  public CompletableFuture<Verdict> label(Passage passage) {
    return model.readsMarkers() ? atMarkers(passage) : byClauses(passage);
  }

  private CompletableFuture<Verdict> atMarkers(Passage passage) {
    ModelText marked = ModelText.marked(passage, selection);
    // Taken out here, so that a waiting post does not hold on to its tokens.
    Map<String, List<Integer>> markers = new LinkedHashMap<>();
    passage.brands().forEach(brand -> markers.put(brand, new ArrayList<>(1)));
    for (int i = 0; i < marked.brands().size(); i++) {
      markers.computeIfAbsent(marked.brands().get(i), brand -> new ArrayList<>()).add(i);
    }
    String subject = passage.subject();
    return model
        .read(marked.text())
        .thenApply(
            reading -> {
              Map<String, Sentiment> brands = new LinkedHashMap<>();
              markers.forEach(
                  (brand, own) -> brands.put(brand, reading.toward(own, brand.equals(subject))));
              return new Verdict(reading.overall(), Collections.unmodifiableMap(brands));
            });
  }

  private CompletableFuture<Verdict> byClauses(Passage passage) {
    Set<String> ids = passage.brands();
    Map<String, List<Word>> clauses = ids.size() > 1 ? Clauses.byBrand(passage) : Map.of();
    // Brands that share all their clauses share one reading.
    Map<String, CompletableFuture<Reading>> readings = new HashMap<>();
    CompletableFuture<Reading> overall =
        readings.computeIfAbsent(ModelText.plain(passage, passage.words(), selection), model::read);
    Map<String, CompletableFuture<Reading>> byBrand = new LinkedHashMap<>();
    for (String brand : ids) {
      List<Word> own = clauses.get(brand);
      byBrand.put(
          brand,
          own == null
              ? overall
              : readings.computeIfAbsent(ModelText.plain(passage, own, selection), model::read));
    }
    return CompletableFuture.allOf(readings.values().toArray(CompletableFuture<?>[]::new))
        .thenApply(
            done -> {
              Map<String, Sentiment> brands = new LinkedHashMap<>();
              byBrand.forEach((brand, reading) -> brands.put(brand, reading.join().overall()));
              return new Verdict(overall.join().overall(), Collections.unmodifiableMap(brands));
            });
  }

  @Override
  public void close() {
    model.close();
  }
}
