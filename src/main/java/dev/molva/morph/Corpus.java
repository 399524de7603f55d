package dev.molva.morph;

import dev.molva.text.Token;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** Annotated sentences, cut into tokens and stretches just as a served text is. */
record Corpus(List<List<Item>> sentences) {
  record Item(String spelling, Shape shape, @Nullable Truth truth) {}

  static List<Conllu> read(Path gzipped) throws IOException {
    List<Conllu> sentences = new ArrayList<>();
    try (BufferedReader reader =
        new BufferedReader(
            new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(gzipped)), StandardCharsets.UTF_8))) {
      Conllu.read(reader.lines()::forEach, gzipped.toString(), sentences::add);
    }
    return sentences;
  }

  static Corpus of(List<Conllu> annotated, boolean loose) {
    List<List<Item>> sentences = new ArrayList<>();
    for (Conllu conllu : annotated) {
      Truth[] truths = new Truth[conllu.tokens().size()];
      for (Conllu.Row row : conllu.rows()) {
        if (row.head() >= 0) {
          truths[row.head()] = Truth.of(row, loose);
        }
      }
      int next = 0;
      for (List<Token> stretch : Sentences.of(conllu.text(), conllu.tokens())) {
        List<Item> items = new ArrayList<>();
        for (Token token : stretch) {
          Shape shape = Shape.of(conllu.text(), token);
          items.add(new Item(shape.spelling(token), shape, truths[next++]));
        }
        sentences.add(items);
      }
    }
    return new Corpus(sentences);
  }

  List<Item> items() {
    return sentences.stream().flatMap(List::stream).toList();
  }
}
