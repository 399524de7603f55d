package dev.molva.feed;

import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into numbered lines in bounded memory, and never waits for more than the line that it
 * returns. Only CR and LF end a line: a post may hold Unicode's other breaks.
 */
final class Lines {
  /** In characters. Enough for a whole page of an API's results. */
  static final int LONGEST = 4 << 20;

  /** What the decoder puts for bad bytes. U+FFFD will not do: real posts have that in them. */
  static final String BAD_BYTES = "\uFFFF";

  private final Reader in;
  private final char[] buffer = new char[1 << 15];
  private final Deque<Line> returned = new ArrayDeque<>();
  private int position;
  private int limit;
  private boolean afterReturn;
  private long count;

  /** The text of a line that is too long is cut short. */
  record Line(long number, String text) {
    @Nullable BadRecordException fault() {
      if (text.length() > LONGEST) {
        return new BadRecordException(
            Code.TOO_LARGE, "the line is over " + LONGEST + " characters");
      }
      return text.contains(BAD_BYTES) ? badBytes() : null;
    }
  }

  Lines(Reader in) {
    this.in = in;
  }

  static BadRecordException badBytes() {
    return new BadRecordException(
        Code.MALFORMED,
        "it has bytes that are not valid UTF-8, or not in the file's encoding; name that with"
            + " --encoding");
  }

  /** Null at the end. */
  @Nullable Line next() throws IOException {
    if (!returned.isEmpty()) {
      return returned.pop();
    }
    StringBuilder start = null;
    while (position < limit || refill()) {
      if (afterReturn) {
        afterReturn = false;
        skipRestOfLineEnd();
        continue;
      }
      int from = position;
      int to = from;
      while (to < limit && buffer[to] != '\n' && buffer[to] != '\r') {
        to++;
      }
      position = to;
      if (to < limit) {
        afterReturn = buffer[position++] == '\r';
        String end = new String(buffer, from, to - from);
        return line(start == null ? end : start.append(end).toString());
      }
      start = start == null ? new StringBuilder() : start;
      if (start.length() <= LONGEST) {
        start.append(buffer, from, to - from);
      }
    }
    return start == null ? null : line(start.toString());
  }

  /** Makes a line the next again. */
  void giveBack(Line line) {
    returned.push(line);
  }

  /** A program that writes CRLF to a file in Windows' text mode leaves CR CR LF. */
  private void skipRestOfLineEnd() {
    if (buffer[position] == '\n') {
      position++;
    } else if (buffer[position] == '\r' && position + 1 < limit && buffer[position + 1] == '\n') {
      position += 2;
    }
  }

  /** Files that were joined end to end have a byte order mark on later lines too. */
  private Line line(String text) {
    return new Line(++count, text.startsWith("\uFEFF") ? text.substring(1) : text);
  }

  private boolean refill() throws IOException {
    position = 0;
    limit = in.read(buffer);
    return limit > 0;
  }
}
