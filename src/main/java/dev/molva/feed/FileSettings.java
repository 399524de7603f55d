package dev.molva.feed;

import dev.molva.serde.Fields;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says of a file. Whatever is null or empty is worked out from the file.
 *
 * @param sheet a workbook's sheet, by name or by number from 1
 * @param list the path of the list of posts in a JSON document
 * @param columns the names for a table that has no header
 * @param labels what the file's own labels stand for
 */
public record FileSettings(
    Fields fields,
    @Nullable Format format,
    @Nullable Charset encoding,
    @Nullable Character delimiter,
    String sheet,
    String list,
    List<String> columns,
    Map<String, String> labels) {

  /** The forms of a file of posts. */
  public enum Format {
    JSONL,
    JSON,
    CSV,
    TSV,
    XLSX,
    LINES
  }
}
