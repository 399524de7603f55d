package dev.molva.scoring;

import static dev.molva.model.Label.NEGATIVE;
import static dev.molva.model.Label.NEUTRAL;
import static dev.molva.model.Label.POSITIVE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.Texts;
import dev.molva.model.Checkpoints;
import dev.molva.model.Label;
import dev.molva.model.ModelSettings.Precision;
import dev.molva.serde.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With the shipped model, on its int8 path. */
class ScorerTest {
  private static final Scorer SCORER = Scorers.with(Checkpoints.load("default", Precision.AUTO));

  @AfterAll
  static void close() {
    SCORER.close();
  }

  @Test
  void shouldTellBrandsApartInOnePost() {
    assertThat(labels(null, "Сбер опять лежит, а в Альфа-Банке всё отлично"))
        .isEqualTo(Map.of("sberbank", NEGATIVE, "alfabank", POSITIVE));
    assertThat(labels(null, "I love Tele2, but Beeline is terrible"))
        .isEqualTo(Map.of("tele2", POSITIVE, "beeline", NEGATIVE));
    assertThat(labels(null, "Где ближайший банкомат ВТБ?")).isEqualTo(Map.of("vtb", NEUTRAL));
  }

  @Test
  void shouldLabelEveryBrandOfTheSamplePosts() {
    for (JsonNode post : Checkpoints.lines("brands.jsonl")) {
      Map<String, String> said = new HashMap<>();
      labels(post.path("brand").textValue(), post.get("text").asText())
          .forEach((brand, label) -> said.put(brand, label.key()));
      assertThat(Json.MAPPER.<JsonNode>valueToTree(said))
          .as(post.toString())
          .isEqualTo(post.get("expected"));
    }
  }

  @Test
  void shouldScoreAReviewForItsBrandEvenUnnamed() {
    assertThat(labels("Сбер", "Ужасное обслуживание, нахамили"))
        .isEqualTo(Map.of("sberbank", NEGATIVE));
  }

  @Test
  void shouldNotCareWhatABrandIsCalled() {
    assertThat(verdict("Зюзябанк", "В Зюзябанке опять очередь").brands().get("Зюзябанк"))
        .isEqualTo(verdict(null, "В Сбербанке опять очередь").brands().get("sberbank"));
  }

  @Test
  void shouldFindABrandAtTheEndOfALongText() {
    assertThat(
            labels(
                null,
                "Сегодня вторник, на улице плюс пять. ".repeat(300)
                    + "МТС ужасный оператор, ненавижу"))
        .isEqualTo(Map.of("mts", NEGATIVE));
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "lebert-cnn"})
  void shouldScoreAPostTheSameAloneAndInAnyBatch(String model) {
    List<String> texts = new ArrayList<>();
    Checkpoints.lines("dev/molva/cli/demo-posts.jsonl")
        .forEach(post -> texts.add(post.get("text").asText()));
    Random random = new Random(1);
    for (int i = 0; i < 200; i++) {
      texts.add(Texts.awkward(random));
    }
    Collections.shuffle(texts, random);
    try (Scorer scorer = Scorers.with(Checkpoints.load(model, Precision.AUTO))) {
      List<CompletableFuture<ScoredPost>> batched =
          texts.stream().map(text -> scorer.score(() -> Posts.about(null, text))).toList();
      List<ScoredPost> together = batched.stream().map(CompletableFuture::join).toList();
      assertThat(
              together.stream()
                  .map(scored -> scorer.score(scored::post).join().findings().verdict()))
          .containsExactlyElementsOf(
              together.stream().map(scored -> scored.findings().verdict()).toList());
    }
  }

  private static Verdict verdict(String brand, String text) {
    return SCORER.score(() -> Posts.about(brand, text)).join().findings().verdict();
  }

  private static Map<String, Label> labels(String brand, String text) {
    return verdict(brand, text).brands().entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, entry -> entry.getValue().label()));
  }
}
