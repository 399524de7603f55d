package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.feed.FileSettings;
import dev.molva.model.Label;
import dev.molva.serde.Field;
import dev.molva.serde.Fields;
import dev.molva.serde.Times;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The settings that say how a user's records and files are read. */
final class Feeds {
  private Feeds() {}

  static Setting setting(Field field) {
    return Setting.valueOf("FIELD_" + field.name());
  }

  static Fields fields(Settings settings) {
    Map<Field, String> paths = new EnumMap<>(Field.class);
    for (Field field : Field.values()) {
      paths.put(field, settings.text(setting(field)));
    }
    return new Fields(paths, new Times(settings.text(Setting.DATE_FORMAT)));
  }

  static FileSettings files(Settings settings) {
    return new FileSettings(
        fields(settings),
        settings.text(Setting.FILE_FORMAT).isEmpty()
            ? null
            : settings.choice(Setting.FILE_FORMAT, FileSettings.Format.class),
        encoding(settings.text(Setting.FILE_ENCODING)),
        delimiter(settings.text(Setting.FILE_DELIMITER)),
        settings.text(Setting.FILE_SHEET),
        settings.text(Setting.FILE_LIST),
        list(settings.text(Setting.FILE_COLUMNS)),
        labels(settings.text(Setting.FILE_LABELS)));
  }

  private static @Nullable Charset encoding(String name) {
    try {
      return name.isEmpty() ? null : Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new SetupException(
          Setting.FILE_ENCODING.key + " must be a name such as UTF-8 or windows-1251", e);
    }
  }

  private static @Nullable Character delimiter(String text) {
    String one = text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text;
    if (!one.matches("[^\"\\r\\n]?") || one.length() > 1) {
      throw new SetupException(Setting.FILE_DELIMITER.key + " must be one character, or tab");
    }
    return one.isEmpty() ? null : Character.valueOf(one.charAt(0));
  }

  private static List<String> list(String text) {
    return text.isEmpty()
        ? List.of()
        : Arrays.stream(text.split(",", -1)).map(String::strip).toList();
  }

  private static Map<String, String> labels(String text) {
    Map<String, String> labels = new HashMap<>();
    for (String pair : list(text)) {
      String[] sides = pair.split("\\s*=\\s*", 2);
      if (sides.length < 2 || (Label.named(sides[1]).isEmpty() && !sides[1].equals("mixed"))) {
        throw new SetupException(
            Setting.FILE_LABELS.key + " must be like 0=negative,2=neutral,4=positive");
      }
      labels.put(sides[0], sides[1]);
    }
    return labels;
  }
}
