package dev.molva.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The three classes of sentiment. */
public enum Label {
  NEGATIVE("(very[ _])?neg(ative)?|[12] stars?|негатив.*|отрицательн.*"),
  NEUTRAL("neu(tral)?|3 stars|нейтрал.*"),
  POSITIVE("(very[ _])?pos(itive)?|[45] stars|позитив.*|положительн.*");

  private final String key = name().toLowerCase(Locale.ROOT);
  private final String spellings;

  Label(String spellings) {
    this.spellings = spellings;
  }

  /** The label that a checkpoint or a labelled file means by a name. */
  public static Optional<Label> named(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    return Arrays.stream(values()).filter(label -> lower.matches(label.spellings)).findFirst();
  }

  /** The spelling in events and reports. */
  public String key() {
    return key;
  }
}
