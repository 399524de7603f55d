package dev.molva.scoring;

import dev.molva.model.Model;
import dev.molva.model.Model.Reading;
import dev.molva.model.Sentiment;
import dev.molva.morph.Word;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A model's sentiment for a whole post and toward each of its brands.
 *
 * @param brands in the order of {@link Passage#brands}
 */
public record Verdict(Sentiment overall, Map<String, Sentiment> brands) {

  static CompletableFuture<Verdict> of(Passage passage, Model model) {
    return model.readsMarkers() ? atMarkers(passage, model) : byClauses(passage, model);
  }

  private static CompletableFuture<Verdict> atMarkers(Passage passage, Model model) {
    ModelText marked = passage.marked();
    Map<String, List<Integer>> markers =
        IntStream.range(0, marked.brands().size())
            .boxed()
            .collect(Collectors.groupingBy(marked.brands()::get));
    // Taken out here, so that a waiting post does not hold on to its tokens.
    Set<String> ids = passage.brands();
    String subject = passage.subject();
    return model
        .read(marked.text())
        .thenApply(
            reading -> {
              Map<String, Sentiment> brands = new LinkedHashMap<>();
              for (String brand : ids) {
                List<Integer> own = markers.getOrDefault(brand, List.of());
                brands.put(brand, reading.toward(own, brand.equals(subject)));
              }
              return new Verdict(reading.overall(), Collections.unmodifiableMap(brands));
            });
  }

  private static CompletableFuture<Verdict> byClauses(Passage passage, Model model) {
    String whole = ModelText.plain(passage.text(), passage.tokens());
    Map<String, String> clauses = new HashMap<>();
    if (passage.brands().size() > 1) {
      Clauses.byBrand(passage)
          .forEach(
              (brand, own) ->
                  clauses.put(
                      brand,
                      ModelText.plain(passage.text(), own.stream().map(Word::token).toList())));
    }
    // Brands that share all their clauses share one reading.
    Map<String, CompletableFuture<Reading>> readings = new HashMap<>();
    CompletableFuture<Reading> overall = readings.computeIfAbsent(whole, model::read);
    Map<String, CompletableFuture<Reading>> byBrand = new LinkedHashMap<>();
    for (String brand : passage.brands()) {
      byBrand.put(brand, readings.computeIfAbsent(clauses.getOrDefault(brand, whole), model::read));
    }
    return CompletableFuture.allOf(readings.values().toArray(CompletableFuture<?>[]::new))
        .thenApply(
            done -> {
              Map<String, Sentiment> brands = new LinkedHashMap<>();
              byBrand.forEach((brand, reading) -> brands.put(brand, reading.join().overall()));
              return new Verdict(overall.join().overall(), Collections.unmodifiableMap(brands));
            });
  }
}
