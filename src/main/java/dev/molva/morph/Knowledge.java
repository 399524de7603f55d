package dev.molva.morph;

import dev.molva.SetupException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** All that training yields, which is one file. Never changed once read. */
record Knowledge(Endings endings, Tongue russian, Tongue english) {
  static final String FILE = "tagger.bin";

  /** Goes up whenever the file's layout or {@link Features} change. */
  private static final int VERSION = 1;

  record Tongue(Vocabulary vocabulary, Weights weights) {}

  static Knowledge read(Path folder) {
    Path file = folder.resolve(FILE);
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      if (in.readInt() != VERSION) {
        throw new SetupException(file + " was trained for another version of Molva");
      }
      Endings endings = Endings.read(in);
      EnglishWords english = new EnglishWords();
      return new Knowledge(
          endings,
          new Tongue(Vocabulary.read(new RussianWords(endings, english), in), Weights.read(in)),
          new Tongue(Vocabulary.read(english, in), Weights.read(in)));
    } catch (IOException e) {
      throw new SetupException("Cannot read the tagger's weights in " + file + ": " + e, e);
    }
  }

  void write(Path folder) throws IOException {
    Path file = Files.createDirectories(folder).resolve(FILE);
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeInt(VERSION);
      endings.write(out);
      for (Tongue tongue : new Tongue[] {russian, english}) {
        tongue.vocabulary().write(out);
        tongue.weights().write(out);
      }
    }
  }
}
