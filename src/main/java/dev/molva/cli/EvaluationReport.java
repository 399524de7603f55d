package dev.molva.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.model.Label;
import dev.molva.scoring.Confusion;
import dev.molva.scoring.Evaluation;
import dev.molva.scoring.Method;
import dev.molva.scoring.Thresholds;
import dev.molva.serde.Json;
import java.util.Locale;

/** An evaluation for a person or for a program. Measures are in percent. */
record EvaluationReport(Evaluation evaluation, int unlabelled, boolean twoClasses) {

  ObjectNode json() {
    ObjectNode report =
        Json.MAPPER
            .createObjectNode()
            .put("posts", evaluation.model().total())
            .put("unlabelled_or_mixed", unlabelled);
    report.set("model", json(evaluation.model()).put("ece", round(evaluation.calibrationError())));
    for (Method method : Method.values()) {
      ObjectNode figures = json(evaluation.of(method));
      Thresholds thresholds = evaluation.thresholds(method);
      figures.putObject("thresholds").put("low", thresholds.low()).put("high", thresholds.high());
      report.set(method.key(), figures);
    }
    return report;
  }

  private static ObjectNode json(Confusion confusion) {
    ObjectNode method =
        Json.MAPPER
            .createObjectNode()
            .put("fpn", round(confusion.fpn()))
            .put("macro_f1", round(confusion.macroF1()))
            .put("macro_recall", round(confusion.macroRecall()))
            .put("accuracy", round(confusion.accuracy()));
    ObjectNode classes = method.putObject("classes");
    ObjectNode matrix = method.putObject("confusion");
    for (Label truth : Label.values()) {
      classes
          .putObject(truth.key())
          .put("precision", round(confusion.precision(truth)))
          .put("recall", round(confusion.recall(truth)))
          .put("f1", round(confusion.f1(truth)))
          .put("posts", confusion.support(truth));
      ObjectNode row = matrix.putObject(truth.key());
      for (Label predicted : Label.values()) {
        row.put(predicted.key(), confusion.count(truth, predicted));
      }
    }
    return method;
  }

  String text() {
    StringBuilder text =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "%d posts (and %d left out as unlabelled%s or mixed)%n%n%sCalibration error %.3f",
                evaluation.model().total(),
                unlabelled,
                twoClasses ? ", neutral" : "",
                text("Model", evaluation.model()),
                evaluation.calibrationError()));
    for (Method method : Method.values()) {
      text.append(
          String.format(
              "%n%n%sThresholds: %s=%s",
              text(method.title(), evaluation.of(method)),
              Lexicons.thresholdsSetting(method).key,
              evaluation.thresholds(method)));
    }
    return text.toString();
  }

  private static String text(String method, Confusion confusion) {
    StringBuilder text =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "%s: FPN %.1f, macro-F1 %.1f, macro recall %.1f, accuracy %.1f%n"
                    + "true      precision  recall      F1   said: negative  neutral  positive%n",
                method,
                confusion.fpn(),
                confusion.macroF1(),
                confusion.macroRecall(),
                confusion.accuracy()));
    for (Label truth : Label.values()) {
      text.append(
          String.format(
              Locale.ROOT,
              "%-9s %9.1f %7.1f %7.1f %16d %8d %9d%n",
              truth.key(),
              confusion.precision(truth),
              confusion.recall(truth),
              confusion.f1(truth),
              confusion.count(truth, Label.NEGATIVE),
              confusion.count(truth, Label.NEUTRAL),
              confusion.count(truth, Label.POSITIVE)));
    }
    return text.toString();
  }

  private static double round(double value) {
    return Math.round(value * 1e4) / 1e4;
  }
}
