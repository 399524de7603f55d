package dev.molva.cli;

import dev.molva.lexicon.Aspects;
import dev.molva.lexicon.Lexicon;
import dev.molva.lexicon.SentiStrength;
import dev.molva.lexicon.Table;
import dev.molva.scoring.Labeller;
import dev.molva.scoring.LexiconLabeller;
import dev.molva.scoring.Method;
import dev.molva.scoring.Thresholds;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The word lists and lexicon methods that the settings name. */
final class Lexicons {
  private static final Pattern PAIR =
      Pattern.compile("([+-]?\\d{1,6}(?:\\.\\d+)?)\\s*,\\s*([+-]?\\d{1,6}(?:\\.\\d+)?)\\s*");

  private Lexicons() {}

  static Lexicon sentiment(Settings settings) {
    List<Table> own = tables(settings, Setting.LEXICON);
    boolean bundled = settings.flag(Setting.LEXICON_BUNDLED);
    if (!bundled && own.isEmpty()) {
      throw settings.invalid(Setting.LEXICON_BUNDLED, "true unless --lexicon names a file");
    }
    return Lexicon.of(
        bundled,
        own,
        new SentiStrength.Options(
            settings.flag(Setting.SENTISTRENGTH_LEMMAS),
            settings.flag(Setting.SENTISTRENGTH_EXCLAMATIONS)));
  }

  static Aspects aspects(Settings settings) {
    List<Table> own = tables(settings, Setting.TOPICS);
    return own.isEmpty() ? Aspects.bundled() : new Aspects(own);
  }

  /** Present if the model setting names a lexicon method. */
  static Optional<Method> method(Settings settings) {
    return Method.named(settings.text(Setting.MODEL));
  }

  static Optional<Labeller> labeller(Settings settings, Lexicon lexicon) {
    return method(settings)
        .map(
            method ->
                new LexiconLabeller(
                    lexicon,
                    method,
                    thresholds(settings, method).orElse(method.defaultThresholds())));
  }

  /** Empty unless the user has set them. */
  static Optional<Thresholds> thresholds(Settings settings, Method method) {
    Setting setting = thresholdsSetting(method);
    if (settings.text(setting).isEmpty()) {
      return Optional.empty();
    }
    Matcher pair = PAIR.matcher(settings.text(setting));
    if (pair.matches()) {
      double low = Double.parseDouble(pair.group(1));
      double high = Double.parseDouble(pair.group(2));
      if (low <= high) {
        return Optional.of(new Thresholds(low, high));
      }
    }
    throw settings.invalid(setting, "two numbers, the lower first, such as -0.5,1.5");
  }

  static Setting thresholdsSetting(Method method) {
    return method == Method.SOCAL ? Setting.SOCAL_THRESHOLDS : Setting.SENTISTRENGTH_THRESHOLDS;
  }

  private static List<Table> tables(Settings settings, Setting setting) {
    String file = settings.text(setting);
    return file.isEmpty() ? List.of() : List.of(Table.read(Path.of(file)));
  }
}
