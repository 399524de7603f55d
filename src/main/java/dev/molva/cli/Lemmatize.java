package dev.molva.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.SetupException;
import dev.molva.feed.TextFile;
import dev.molva.morph.Conllu;
import dev.molva.morph.Lemmatizer;
import dev.molva.morph.Word;
import dev.molva.serde.Json;
import dev.molva.text.Token;
import dev.molva.text.Tokenizer;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lemmatize",
    description = "Prints each token's lemma, part of speech, features and confidence.")
final class Lemmatize implements Runnable {
  /** A line is analysed and printed whole, and has to fit the heap. */
  private static final int LONGEST_LINE = 2_000_000;

  private static final int MOST_TOKENS = 200_000;

  @Mixin Options options;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description = "A text on each line, gzipped or not (default: - for stdin).")
  String file = "-";

  @Option(names = "--text", description = "One text in place of a file.")
  @Nullable String text;

  @Option(names = "--encoding", paramLabel = "NAME", description = "Such as windows-1251.")
  @Nullable Charset encoding;

  @Option(names = "--json", description = "A JSON line for each text, with offsets and all lemmas.")
  boolean json;

  @Option(names = "--conllu", description = "CoNLL-U in and out, on the given tokens.")
  boolean conllu;

  @Option(names = "--measure", description = "Accuracy and speed on an annotated CoNLL-U file.")
  boolean measure;

  @Override
  public void run() {
    if (text != null && (conllu || measure || !file.equals("-"))) {
      throw new SetupException("--text goes with neither a file, --conllu nor --measure");
    }
    if (json && (conllu || measure)) {
      throw new SetupException("--json goes with neither --conllu nor --measure");
    }
    Lemmatizer lemmatizer = new Lemmatizer();
    String name = file.equals("-") ? "stdin" : file;
    Consumer<Consumer<String>> lines =
        text == null ? action -> TextFile.read(file, encoding, action) : List.of(text)::forEach;
    try (Stdout out = new Stdout()) {
      if (measure) {
        out.line(LemmatizerReport.of(lines, name, lemmatizer));
      } else if (conllu) {
        Conllu.read(lines, name, sentence -> block(sentence.annotate(lemmatizer).stream(), out));
      } else {
        lines.accept(line -> print(line, lemmatizer, out));
      }
    }
  }

  private void print(String line, Lemmatizer lemmatizer, Stdout out) {
    if (line.length() > LONGEST_LINE) {
      throw tooLong(LONGEST_LINE + " characters");
    }
    List<Token> tokens = Tokenizer.tokenize(line);
    if (tokens.size() > MOST_TOKENS) {
      throw tooLong(MOST_TOKENS + " tokens");
    }
    List<Word> words = lemmatizer.analyze(line, tokens);
    if (json) {
      out.line(asJson(line, words));
      out.flush();
    } else if (!words.isEmpty()) {
      block(
          words.stream()
              .filter(word -> word.token().kind() != Token.Kind.LINE_BREAK)
              .map(word -> asRow(line, word)),
          out);
    }
  }

  private static SetupException tooLong(String limit) {
    return new SetupException("A line has over " + limit + ". Break it into shorter ones.");
  }

  private static void block(Stream<String> lines, Stdout out) {
    lines.forEach(out::line);
    out.line("");
    out.flush();
  }

  private static String asRow(String line, Word word) {
    String form = form(line, word);
    return String.join(
        "\t",
        form,
        // An HTML entity may stand for a tab or a line break.
        word.lemma().isBlank() ? form : word.lemma(),
        word.pos().name(),
        word.features().isEmpty() ? "_" : word.features(),
        Double.toString(confidence(word)));
  }

  private static ObjectNode asJson(String line, List<Word> words) {
    ObjectNode result = Json.MAPPER.createObjectNode().put("text", line);
    ArrayNode tokens = result.putArray("tokens");
    for (Word word : words) {
      tokens
          .addObject()
          .put("form", form(line, word))
          .put("start", word.token().start())
          .put("end", word.token().end())
          .put("lemma", word.lemma())
          .put("pos", word.pos().name())
          .put("features", word.features())
          .put("confidence", confidence(word))
          .put("known", word.known())
          .putPOJO("other_lemmas", word.lemmas().subList(1, word.lemmas().size()));
    }
    return result;
  }

  private static String form(String line, Word word) {
    return line.substring(word.token().start(), word.token().end());
  }

  private static double confidence(Word word) {
    return Math.round(word.confidence() * 100) / 100.0;
  }
}
