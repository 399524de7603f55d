package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.replay.Plan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The settings that decide a replay's results. None of them is a secret: they are kept in Kafka.
 */
final class ReplaySetup {
  private static final List<Setting> FILES =
      List.of(Setting.BRANDS, Setting.LEXICON, Setting.TOPICS);
  private static final String DECISIVE =
      "molva\\.(model|precision|brands|lexicon|socal|sentistrength|topics|mask|zone|input|format|state|field|date)(\\..*)?";

  private ReplaySetup() {}

  static Plan.Setup of(Settings settings, String modelId) {
    Map<String, String> values = new TreeMap<>();
    Map<String, String> fingerprints = new TreeMap<>();
    for (Setting setting : Setting.values()) {
      if (setting.key.matches(DECISIVE)) {
        String value = settings.text(setting);
        values.put(setting.key, value);
        fingerprints.put(
            setting.key,
            setting == Setting.MODEL ? modelId : FILES.contains(setting) ? contents(value) : value);
      }
    }
    return new Plan.Setup(modelId, values, fingerprints);
  }

  /** With the replay's own values for the settings that are not given now. */
  static Settings restore(Settings given, Plan plan) {
    Map<String, String> values = new HashMap<>(plan.setup().settings());
    values.putAll(given.values());
    return new Settings(values);
  }

  static void requireUnchanged(Plan plan, Plan.Setup now) {
    plan.setup()
        .fingerprints()
        .forEach(
            (key, then) -> {
              if (!then.equals(now.fingerprints().getOrDefault(key, then))) {
                throw new SetupException(
                    "The replay %s began with %s=%s, and that setting or its files have changed. Put them back, or start a new replay"
                        .formatted(plan.name(), key, plan.setup().settings().get(key)));
              }
            });
  }

  /** A hash of what a file holds, wherever it lies. */
  private static String contents(String file) {
    try {
      return file.isEmpty() ? "" : new DigestUtils("SHA-256").digestAsHex(Path.of(file));
    } catch (IOException e) {
      throw new SetupException("Cannot read " + file + ": " + e, e);
    }
  }
}
