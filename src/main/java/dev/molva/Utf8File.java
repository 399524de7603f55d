package dev.molva;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** The small files that a user edits: settings, word lists and the brand catalogue. */
public final class Utf8File {
  private Utf8File() {}

  /**
   * The whole text, without byte order marks.
   *
   * @throws SetupException that names the file and the cause
   */
  public static String read(Path file) {
    try {
      return Files.readString(file).replace("\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new SetupException(file + " is not in UTF-8. Save it in that encoding.", e);
    } catch (NoSuchFileException e) {
      throw new SetupException("There is no file " + file, e);
    } catch (IOException e) {
      throw new SetupException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }
}
