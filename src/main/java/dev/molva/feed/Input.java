package dev.molva.feed;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** A file or a pipe, unzipped, whose start can be looked at before it is read. */
final class Input implements AutoCloseable {
  static final int HEAD_BYTES = 1 << 20;
  private static final String STDIN = "-";
  private static final int GZIP_FIRST_BYTE = 0x1f;

  /**
   * ASCII at the start may be followed by UTF-8. Mac Cyrillic shares most of its lower case with
   * Windows-1251, and is what the detector calls many a file in that.
   */
  private static final Map<String, String> READ_AS =
      Map.of("US-ASCII", "UTF-8", "MACCYRILLIC", "windows-1251");

  private final InputStream rest;
  private final byte[] head;
  private final boolean whole;

  /** Of a pipe, the head is whatever has come with the first line, and no more is awaited. */
  Input(String name) throws IOException {
    boolean pipe = isPipe(name);
    InputStream raw = name.equals(STDIN) ? System.in : new FileInputStream(name);
    try {
      rest = unzipped(raw);
      byte[] bytes = new byte[HEAD_BYTES];
      int size = 0;
      int read = 0;
      while (read >= 0 && size < bytes.length && !(pipe && hasLine(bytes, size))) {
        read = rest.read(bytes, size, bytes.length - size);
        size += Math.max(read, 0);
      }
      head = Arrays.copyOf(bytes, size);
      whole = read < 0;
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  static boolean isPipe(String name) {
    return name.equals(STDIN) || !Files.isRegularFile(Path.of(name));
  }

  static String shown(String name) {
    return name.equals(STDIN) ? "stdin" : name;
  }

  private static InputStream unzipped(InputStream raw) throws IOException {
    PushbackInputStream in = new PushbackInputStream(raw);
    int first = in.read();
    if (first >= 0) {
      in.unread(first);
    }
    if (first != GZIP_FIRST_BYTE) {
      return in;
    }
    // Java takes an idle pipe for the end of a gzip file of several members.
    InputStream neverIdle =
        new FilterInputStream(in) {
          @Override
          public int available() {
            return 1;
          }
        };
    return new GZIPInputStream(neverIdle, 1 << 16);
  }

  private static boolean hasLine(byte[] bytes, int size) {
    boolean content = false;
    for (int i = 0; i < size; i++) {
      if (content && bytes[i] == '\n') {
        return true;
      }
      content |= !Character.isWhitespace(bytes[i]);
    }
    return false;
  }

  boolean startsWith(String hex) {
    return HexFormat.of().formatHex(head, 0, Math.min(head.length, hex.length() / 2)).equals(hex);
  }

  Charset detectEncoding() throws IOException {
    String name =
        Objects.requireNonNullElse(
            UniversalDetector.detectCharset(new ByteArrayInputStream(head)), "UTF-8");
    return Charset.forName(READ_AS.getOrDefault(name, name));
  }

  /** The head's whole lines; or its one unfinished line, if it has no others. */
  String head(Charset encoding) {
    String text = new String(head, encoding);
    int end = whole ? 0 : Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;
    return text.substring(text.startsWith("\uFEFF") ? 1 : 0, end == 0 ? text.length() : end);
  }

  /** From the start. Only this or {@link #text} may be called, once. */
  InputStream bytes() {
    InputStream start = new ByteArrayInputStream(head);
    return whole ? start : new SequenceInputStream(start, rest);
  }

  Reader text(Charset encoding) {
    return new InputStreamReader(
        bytes(),
        encoding
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(Lines.BAD_BYTES));
  }

  @Override
  public void close() throws IOException {
    rest.close();
  }
}
