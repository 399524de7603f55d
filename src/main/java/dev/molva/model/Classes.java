package dev.molva.model;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.SetupException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What each of a model's outputs means. Several may share a label, as one and two stars do. */
record Classes(List<Label> labels) {

  static Classes of(JsonNode id2label, String model) {
    List<Label> labels = new ArrayList<>();
    for (int i = 0; i < id2label.size(); i++) {
      labels.add(label(id2label.path(String.valueOf(i)).asText(), model));
    }
    if (!labels.contains(Label.NEGATIVE) || !labels.contains(Label.POSITIVE)) {
      throw new SetupException(
          model
              + " is not a sentiment classifier: id2label in its config.json must name a negative"
              + " and a positive class. To fine-tune an encoder, see docs/models.md.");
    }
    return new Classes(labels);
  }

  private static Label label(String name, String model) {
    return Label.named(name)
        .orElseThrow(
            () ->
                new SetupException(
                    model
                        + " has a class named \""
                        + name
                        + "\". In its config.json, set each id2label entry to negative, neutral or"
                        + " positive."));
  }

  /** The softmax of the mean of one or more rows of logits. */
  Sentiment sentiment(List<float[]> rows) {
    double[] mean = new double[labels.size()];
    double largest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < mean.length; i++) {
      for (float[] row : rows) {
        mean[i] += row[i] / (double) rows.size();
      }
      largest = Math.max(largest, mean[i]);
    }
    if (!Double.isFinite(largest)) {
      throw new IllegalStateException("The model gave NaN or infinity; try --precision fp32");
    }
    Map<Label, Double> weights = new EnumMap<>(Label.class);
    double sum = 0;
    for (int i = 0; i < mean.length; i++) {
      double weight = Math.exp(mean[i] - largest);
      weights.merge(labels.get(i), weight, Double::sum);
      sum += weight;
    }
    return new Sentiment(
        weights.getOrDefault(Label.NEGATIVE, 0.0) / sum,
        weights.getOrDefault(Label.NEUTRAL, 0.0) / sum,
        weights.getOrDefault(Label.POSITIVE, 0.0) / sum);
  }
}
