package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.serde.Field;
import dev.molva.serde.Fields;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options of commands that read files of posts. Each stands for a setting. */
final class FileOptions {
  /** For the help of a command's FILE parameter. */
  static final String FORMS =
      "JSON Lines, JSON, CSV, TSV, xlsx or plain lines, gzipped or not; - for stdin.";

  private final Map<Setting, String> given = new EnumMap<>(Setting.class);

  @Option(
      names = "--field",
      paramLabel = "FIELD=NAME",
      description = "Where a field is, such as text=Review or id=payload.key. May be repeated.")
  Map<String, String> fields = new HashMap<>();

  @Option(
      names = "--file-format",
      paramLabel = "jsonl|json|csv|tsv|xlsx|lines",
      description = "Default: worked out from the file.")
  void format(String value) {
    given.put(Setting.FILE_FORMAT, value);
  }

  @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1251.")
  void encoding(String value) {
    given.put(Setting.FILE_ENCODING, value);
  }

  @Option(names = "--delimiter", paramLabel = "CHAR", description = "Between cells; or tab.")
  void delimiter(String value) {
    given.put(Setting.FILE_DELIMITER, value);
  }

  @Option(
      names = "--columns",
      paramLabel = "NAME,...",
      description = "The columns of a table with no header, such as label,,text.")
  void columns(String value) {
    given.put(Setting.FILE_COLUMNS, value);
  }

  @Option(
      names = "--sheet",
      paramLabel = "NAME|N",
      description = "One sheet of a workbook (default: all that have texts).")
  void sheet(String value) {
    given.put(Setting.FILE_SHEET, value);
  }

  @Option(
      names = "--list",
      paramLabel = "PATH",
      description = "Where a JSON document lists its posts, such as response.items.")
  void list(String value) {
    given.put(Setting.FILE_LIST, value);
  }

  @Option(
      names = "--labels",
      paramLabel = "THEIRS=OURS,...",
      description = "What a file's labels mean, such as 0=negative,4=positive.")
  void labels(String value) {
    given.put(Setting.FILE_LABELS, value);
  }

  @Option(
      names = "--date-format",
      paramLabel = "day-first|month-first|PATTERN",
      description = "For dates such as 01/02/2026.")
  void dateFormat(String value) {
    given.put(Setting.DATE_FORMAT, value);
  }

  @Option(
      names = "--zone",
      paramLabel = "ZONE",
      description = "For times with no offset, such as Europe/Moscow (default: UTC).")
  void zone(String value) {
    given.put(Setting.ZONE, value);
  }

  /** The command's settings, with these options in them. */
  Settings settings(Options options) {
    given.forEach(options::set);
    fields.forEach((name, path) -> options.set(Feeds.setting(field(name)), path));
    return options.settings();
  }

  private static Field field(String name) {
    return Arrays.stream(Field.values())
        .filter(field -> Fields.fold(field.key()).equals(Fields.fold(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new SetupException(
                    "--field takes FIELD=NAME, where FIELD is one of "
                        + Arrays.stream(Field.values()).map(Field::key).toList()));
  }
}
