package dev.molva.serde;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.SetupException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A JSON Lines file, gzipped or not, read a line at a time in bounded memory. */
public final class PostFile implements AutoCloseable {
  /** The largest record that Molva takes, from a file or a topic. */
  public static final int LARGEST_RECORD_BYTES = 768 * 1024;

  private static final int GZIP_FIRST_BYTE = 0x1f;

  private final String name;
  private final String identity;
  private final InputStream in;
  private final byte[] buffer = new byte[1 << 16];
  private int position;
  private int limit;
  private long lines;

  /**
   * A line that is not blank.
   *
   * @param place the file's name and the line's number, for messages
   * @param defaultId the same each time that this file is read, and for no other
   */
  public record Line(String place, String defaultId, byte[] bytes) {
    public JsonNode json() {
      if (bytes.length > LARGEST_RECORD_BYTES) {
        throw new BadRecordException(
            Code.TOO_LARGE, "the line is over " + LARGEST_RECORD_BYTES + " bytes");
      }
      return Json.parse(bytes);
    }
  }

  /** "-" is standard input. */
  public PostFile(String name) {
    this.name = name.equals("-") ? "stdin" : name;
    Path path = Path.of(name);
    try {
      // A pipe cannot be read twice, so it gets no hash.
      identity =
          Files.isRegularFile(path)
              ? new DigestUtils("SHA-256").digestAsHex(path).substring(0, 16)
              : UUID.randomUUID().toString();
      InputStream raw =
          new BufferedInputStream(name.equals("-") ? System.in : new FileInputStream(name));
      raw.mark(1);
      boolean gzip = raw.read() == GZIP_FIRST_BYTE;
      raw.reset();
      in = BOMInputStream.builder().setInputStream(gzip ? new GZIPInputStream(raw) : raw).get();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  /** Null at the end. */
  public @Nullable Line next() {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    boolean blank = true;
    lines++;
    while (position < limit || refill()) {
      int start = position;
      for (; position < limit && buffer[position] != '\n'; position++) {
        blank &= Character.isWhitespace(buffer[position]);
      }
      line.write(buffer, start, Math.min(position - start, LARGEST_RECORD_BYTES + 1 - line.size()));
      if (position < limit) {
        position++;
        if (!blank) {
          break;
        }
        lines++;
        line.reset();
      }
    }
    return blank ? null : new Line(name + ":" + lines, identity + ":" + lines, line.toByteArray());
  }

  private boolean refill() {
    try {
      position = 0;
      limit = in.read(buffer);
      return limit > 0;
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private SetupException unreadable(IOException cause) {
    return new SetupException("Cannot read " + name + ": " + cause.getMessage(), cause);
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw unreadable(e);
    }
  }
}
