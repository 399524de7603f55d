package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.brand.Catalogue;
import dev.molva.lexicon.Lexicon;
import dev.molva.model.Model;
import dev.molva.model.ModelSettings;
import dev.molva.model.Remembering;
import dev.molva.model.Transformer;
import dev.molva.scoring.Enricher;
import dev.molva.scoring.Labeller;
import dev.molva.scoring.ModelLabeller;
import dev.molva.scoring.Scorer;
import dev.molva.stream.Topics;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Typed access to merged settings. A bad value is a {@link SetupException} that names its key. */
record Settings(Map<String, String> values) {

  Settings with(String key, String value) {
    Map<String, String> changed = new HashMap<>(values);
    changed.put(key, value);
    return new Settings(changed);
  }

  /** With another default for one setting. */
  Settings orElse(Setting setting, int value) {
    return values.containsKey(setting.key) ? this : with(setting.key, String.valueOf(value));
  }

  String text(Setting setting) {
    return values.getOrDefault(setting.key, setting.fallback);
  }

  int number(Setting setting, int least, int most) {
    String text = text(setting);
    if (text.matches("\\d{1,9}")) {
      int number = Integer.parseInt(text);
      if (number >= least && number <= most) {
        return number;
      }
    }
    throw invalid(setting, "a whole number from " + least + " to " + most);
  }

  int port(Setting setting) {
    return number(setting, 0, 65_535);
  }

  <E extends Enum<E>> E choice(Setting setting, Class<E> type) {
    try {
      return Enum.valueOf(type, text(setting).toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException e) {
      throw invalid(
          setting, "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT));
    }
  }

  ZoneId zone() {
    try {
      return ZoneId.of(text(Setting.ZONE));
    } catch (DateTimeException e) {
      throw invalid(Setting.ZONE, "a time zone such as Europe/Moscow");
    }
  }

  Topics topics() {
    List<String> inputs =
        Arrays.stream(text(Setting.INPUT_TOPICS).split(","))
            .map(String::strip)
            .filter(name -> !name.isEmpty())
            .toList();
    return new Topics(text(Setting.TOPIC_PREFIX), inputs);
  }

  /** Everything but Molva's own keys: what Kafka's clients and the registry's are given. */
  Map<String, String> kafka() {
    Map<String, String> kafka = new HashMap<>(values);
    kafka.keySet().removeIf(key -> key.startsWith(Setting.PREFIX));
    return kafka;
  }

  Catalogue catalogue() {
    String file = text(Setting.BRANDS);
    return file.isEmpty() ? Catalogue.bundled() : Catalogue.read(Path.of(file));
  }

  boolean flag(Setting setting) {
    return switch (text(setting).toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw invalid(setting, "true or false");
    };
  }

  /** Empty if the setting is. */
  Optional<Duration> duration(Setting setting) {
    String text = text(setting).toLowerCase(Locale.ROOT);
    if (text.isEmpty()) {
      return Optional.empty();
    }
    if (!text.matches("\\d{1,6}[smhd]")) {
      throw invalid(setting, "a length of time such as 30s, 15m, 1h or 90d");
    }
    return Optional.of(Duration.parse((text.endsWith("d") ? "P" : "PT") + text));
  }

  Enricher enricher() {
    return new Enricher(
        catalogue(), Lexicons.sentiment(this), Lexicons.aspects(this), flag(Setting.MASK));
  }

  /** Loads the model. */
  Scorer scorer(MeterRegistry meters) {
    Enricher enricher = enricher();
    return new Scorer(enricher, labeller(enricher.lexicon(), meters), threads());
  }

  int threads() {
    return number(Setting.THREADS, 1, 1024);
  }

  Labeller labeller(Lexicon lexicon, MeterRegistry meters) {
    return Lexicons.labeller(this, lexicon)
        .orElseGet(() -> new ModelLabeller(model(meters), lexicon));
  }

  private Model model(MeterRegistry meters) {
    int remembered = number(Setting.CACHE_TEXTS, 0, 100_000_000);
    Model model =
        new Transformer(
            new ModelSettings(
                text(Setting.MODEL),
                choice(Setting.DEVICE, ModelSettings.Device.class),
                choice(Setting.PRECISION, ModelSettings.Precision.class),
                threads(),
                number(Setting.BATCH_TOKENS, 0, 1 << 20),
                number(Setting.CUDA_CARD, 0, 1024),
                number(Setting.CUDA_MEMORY_MB, 0, 1 << 24)),
            meters);
    return remembered == 0 ? model : new Remembering(model, remembered, meters);
  }

  SetupException invalid(Setting setting, String expected) {
    return new SetupException(setting.key + " must be " + expected + ", not " + text(setting));
  }
}
