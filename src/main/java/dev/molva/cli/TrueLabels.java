package dev.molva.cli;

import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.model.Label;
import java.util.Locale;
import java.util.Optional;

/** The labels in files for evaluation and training. */
final class TrueLabels {
  private TrueLabels() {}

  /** Empty for a row with no label, or one labelled "mixed". Numbers are refused as ambiguous. */
  static Optional<Label> of(Rows.Row row) {
    String name = row.label();
    if (name == null || name.isEmpty() || name.toLowerCase(Locale.ROOT).matches("mixed|смешан.*")) {
      return Optional.empty();
    }
    return Optional.of(
        Label.named(name)
            .orElseThrow(
                () ->
                    new BadRecordException(
                        Code.INVALID,
                        "\"label\" must be negative, neutral, positive or mixed; --labels explains others")));
  }
}
