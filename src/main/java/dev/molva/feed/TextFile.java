package dev.molva.feed;

import dev.molva.BadRecordException;
import dev.molva.SetupException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.UnsupportedCharsetException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads every line of a text file, gzipped or not, for commands that take no posts. */
public final class TextFile {
  private TextFile() {}

  /**
   * Passes on each line as it arrives.
   *
   * @param name "-" is standard input
   * @param encoding null to work it out
   * @throws SetupException at the first line that cannot be read
   */
  public static void read(String name, @Nullable Charset encoding, Consumer<String> action) {
    String shown = Input.shown(name);
    try (Input input = new Input(name)) {
      Lines lines = new Lines(input.text(encoding == null ? input.detectEncoding() : encoding));
      for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
        BadRecordException fault = line.fault();
        if (fault != null) {
          throw new SetupException(shown + ":" + line.number() + ": " + fault.getMessage());
        }
        action.accept(line.text());
      }
    } catch (IOException | UnsupportedCharsetException e) {
      throw new SetupException("Cannot read " + shown + ": " + e.getMessage(), e);
    }
  }
}
