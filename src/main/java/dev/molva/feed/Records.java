package dev.molva.feed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.BadRecordException;
import dev.molva.SetupException;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives the records of a file, or of a sheet, their places and default ids. */
final class Records {
  private final String name;
  private final String shortName;
  private final String identity;
  private final Listener listener;
  private long lastLine;
  private int earlierOnLine;

  /**
   * @param shortName without the folder
   * @param identity differs for files that differ
   */
  Records(String name, String shortName, String identity, Listener listener) {
    this.name = name;
    this.shortName = shortName;
    this.identity = identity;
    this.listener = listener;
  }

  Records sheet(int index, String title) {
    String suffix = "[" + title + "]";
    return new Records(name + suffix, shortName + suffix, identity + "/" + index, listener);
  }

  String shortName() {
    return shortName;
  }

  /** Lines must never decrease. */
  void add(long line, JsonNode record, @Nullable String source) {
    earlierOnLine = line == lastLine ? earlierOnLine + 1 : 0;
    lastLine = line;
    String id = identity + ":" + line;
    try {
      listener.record(record, earlierOnLine == 0 ? id : id + "." + earlierOnLine, source);
    } catch (BadRecordException e) {
      String which = earlierOnLine == 0 ? "" : " (record " + (earlierOnLine + 1) + ")";
      listener.fault(name + ":" + line + which, e);
    }
  }

  /** Passes on the lines that are not blank. {@code each} may refuse one as a bad record. */
  void readLines(Lines lines, Consumer<Lines.Line> each) throws IOException {
    for (Lines.Line line = lines.next(); line != null; line = lines.next()) {
      BadRecordException fault = line.fault();
      if (fault != null) {
        fault(line.number(), fault);
      } else if (!line.text().isBlank()) {
        try {
          each.accept(line);
        } catch (BadRecordException e) {
          fault(line.number(), e);
        }
      }
    }
  }

  void fault(long line, BadRecordException cause) {
    listener.fault(name + ":" + line, cause);
  }

  void note(String message) {
    listener.note(name + ": " + message);
  }

  /** For a file that cannot be read at all, or any further. */
  SetupException unreadable(String reason) {
    return new SetupException("Cannot read " + name + ": " + reason);
  }
}
