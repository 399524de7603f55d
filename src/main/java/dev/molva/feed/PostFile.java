package dev.molva.feed;

import dev.molva.SetupException;
import dev.molva.feed.FileSettings.Format;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Reads a file of posts in any of the forms that Molva knows, as a stream, in bounded memory. */
public final class PostFile {
  private static final String ZIP = "504b0304";
  private static final String OLD_OFFICE = "d0cf11e0";
  private static final Pattern JSON_START = Pattern.compile("\\{|\\[\\s*([{\"\\]]|$)");
  private static final Pattern MARKUP = Pattern.compile("(?i)\\s*(<\\?xml|<!doctype|<html|%PDF)");
  private static final String FORMS =
      "Molva reads JSON Lines, JSON, CSV, TSV, xlsx and plain lines";

  private final Input input;
  private final String extension;
  private final FileSettings settings;
  private final Records records;

  private PostFile(Input input, String name, FileSettings settings, Records records) {
    this.input = input;
    this.settings = settings;
    this.records = records;
    extension =
        FilenameUtils.getExtension(name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", ""));
  }

  /**
   * Returns once the listener has heard of the whole file.
   *
   * @param name "-" is standard input
   * @throws SetupException if the file cannot be read at all, or breaks off
   */
  public static void read(String name, FileSettings settings, Listener listener) {
    String shown = Input.shown(name);
    boolean pipe = Input.isPipe(name);
    try (Input input = new Input(name)) {
      // A pipe cannot be read twice, so it gets no hash.
      String identity =
          pipe
              ? UUID.randomUUID().toString()
              : new DigestUtils("SHA-256").digestAsHex(Path.of(name)).substring(0, 16);
      String shortName = pipe ? "stdin-" + identity : FilenameUtils.getName(name);
      new PostFile(input, name, settings, new Records(shown, shortName, identity, listener)).read();
    } catch (IOException e) {
      throw new SetupException("Cannot read " + shown + ": " + e.getMessage(), e);
    } catch (UnsupportedCharsetException e) {
      throw new SetupException("Cannot read " + shown + ": name its encoding with --encoding", e);
    }
  }

  /** False for a pipe. */
  public static boolean canBeReadTwice(String name) {
    return !Input.isPipe(name);
  }

  private void read() throws IOException {
    if (input.startsWith(OLD_OFFICE)) {
      throw records.unreadable(
          "it is an .xls file, or has a password; save it as .xlsx without one");
    }
    if (settings.format() == Format.XLSX || input.startsWith(ZIP)) {
      Workbook.read(input.bytes(), settings, records);
      return;
    }
    Charset encoding = settings.encoding() == null ? input.detectEncoding() : settings.encoding();
    String head = input.head(encoding);
    if (isBinary(head) || (settings.format() == null && MARKUP.matcher(head).lookingAt())) {
      throw records.unreadable(FORMS + ", and it is none of them (for UTF-16, try --encoding)");
    }
    boolean guessed = settings.encoding() == null && !encoding.name().startsWith("UTF");
    Format format = settings.format() == null ? jsonFormat(head) : settings.format();
    if (format == Format.JSONL || format == Format.JSON) {
      // JSON is Unicode by its standard, so a stray byte spoils one line and not all of them.
      JsonRecords json = new JsonRecords(settings, records);
      json.read(input.text(guessed ? StandardCharsets.UTF_8 : encoding), format == Format.JSONL);
      return;
    }
    if (guessed) {
      records.note("read as " + encoding + "; --encoding names another");
    }
    Lines lines = new Lines(input.text(encoding));
    Optional<Dialect> table =
        format == Format.LINES
            ? Optional.empty()
            : Dialect.of(head, format != null || isNamedAsTable(), settings, records);
    if (table.isPresent()) {
      table.get().read(lines);
    } else {
      records.readLines(
          lines, line -> records.add(line.number(), JsonRecords.ofText(line.text().strip()), null));
    }
  }

  private static boolean isBinary(String head) {
    long controls = head.chars().limit(4096).filter(c -> c < '\t').count();
    return controls >= 8 && controls * 50 > Math.min(head.length(), 4096);
  }

  private boolean isNamedAsTable() {
    return extension.equals("csv") || extension.equals("tsv");
  }

  /** Null if it is not JSON. A bad first line does not hide the good ones after it. */
  private @Nullable Format jsonFormat(String head) {
    List<String> lines =
        head.lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("//"))
            .limit(isNamedAsTable() ? 1 : 5)
            .toList();
    boolean namedAsLines = extension.equals("jsonl") || extension.equals("ndjson");
    if (lines.stream().noneMatch(line -> JSON_START.matcher(line).lookingAt())) {
      return namedAsLines || extension.equals("json") ? Format.JSONL : null;
    }
    String first = lines.get(0);
    if (lines.size() > 1 && isObject(lines.get(1)) && (namedAsLines || !first.endsWith("["))) {
      return first.equals("[") ? Format.JSON : Format.JSONL;
    }
    boolean endless = head.lines().limit(2).count() == 1 && head.length() > Input.HEAD_BYTES / 4;
    boolean goesOn = "{[,".indexOf(first.charAt(first.length() - 1)) >= 0;
    boolean document = first.startsWith("[") || goesOn || (endless && !namedAsLines);
    return document && JSON_START.matcher(first).lookingAt() ? Format.JSON : Format.JSONL;
  }

  private static boolean isObject(String line) {
    return line.startsWith("{") && line.endsWith("}");
  }
}
