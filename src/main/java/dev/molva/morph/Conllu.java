package dev.molva.morph;

import dev.molva.SetupException;
import dev.molva.text.Token;
import dev.molva.text.Tokenizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * One sentence of a CoNLL-U file. Its given tokens are cut up as any text is, so that the tagger
 * sees what it sees in service, and each then takes the analysis of its first word.
 */
public final class Conllu {
  private static final int COLUMNS = 10;
  private static final int MOST_LINES = 100_000;
  private static final Pattern WORD_ID = Pattern.compile("\\d+");
  private static final Pattern OTHER_ID = Pattern.compile("\\d+[-.]\\d+");

  private final List<String> lines;
  private final String text;
  private final List<Token> tokens;
  private final List<Row> rows = new ArrayList<>();

  /**
   * A given token and its annotation.
   *
   * @param head the index of the token that stands for it, or -1 if it is all blank
   * @param whole whether that token is the only word in it
   */
  record Row(int line, List<String> columns, int head, boolean whole) {
    String form() {
      return columns.get(1);
    }

    String lemma() {
      return columns.get(2);
    }

    String pos() {
      return columns.get(3);
    }

    String features() {
      return columns.get(5);
    }
  }

  private Conllu(List<String> lines) {
    this.lines = lines;
    List<Row> given = new ArrayList<>();
    for (int line = 0; line < lines.size(); line++) {
      List<String> columns = List.of(lines.get(line).split("\t", -1));
      if (WORD_ID.matcher(columns.get(0)).matches()) {
        given.add(new Row(line, columns, -1, false));
      }
    }
    text = String.join(" ", given.stream().map(Row::form).toList());
    tokens = Tokenizer.tokenize(text);
    int next = 0;
    int end = -1;
    for (Row row : given) {
      end += 1 + row.form().length();
      int head = -1;
      int words = 0;
      for (; next < tokens.size() && tokens.get(next).start() < end; next++) {
        boolean word = tokens.get(next).kind() != Token.Kind.PUNCTUATION;
        head = head < 0 || (word && words == 0) ? next : head;
        words += word ? 1 : 0;
      }
      boolean whole = words == 1 && tokens.get(head).isWordOrHashtag();
      rows.add(new Row(row.line(), row.columns(), head, whole));
    }
  }

  /**
   * Gives each sentence in turn.
   *
   * @param source feeds a file's lines to the consumer that it is given
   * @param name the file's, for messages
   */
  public static void read(Consumer<Consumer<String>> source, String name, Consumer<Conllu> action) {
    List<String> sentence = new ArrayList<>();
    AtomicLong count = new AtomicLong();
    Consumer<String> reader =
        line -> {
          long number = count.incrementAndGet();
          if (!line.isBlank()) {
            check(line, sentence.size(), name, number);
            sentence.add(line);
          } else if (!sentence.isEmpty()) {
            action.accept(new Conllu(List.copyOf(sentence)));
            sentence.clear();
          }
        };
    source.accept(reader);
    reader.accept("");
  }

  private static void check(String line, int before, String name, long number) {
    if (before == MOST_LINES) {
      throw new SetupException(
          name + ":" + number + ": a sentence has over " + MOST_LINES + " lines with no blank one");
    }
    String[] columns = line.split("\t", -1);
    boolean hasId = WORD_ID.matcher(columns[0]).matches() || OTHER_ID.matcher(columns[0]).matches();
    if (!line.startsWith("#") && (columns.length != COLUMNS || !hasId)) {
      throw new SetupException(
          name + ":" + number + ": a CoNLL-U line has an id and nine more columns, between tabs");
    }
  }

  /** The sentence's lines with LEMMA, UPOS and FEATS filled in, and all else as it was. */
  public List<String> annotate(Lemmatizer lemmatizer) {
    List<Word> words = lemmatizer.analyze(text, tokens);
    List<String> annotated = new ArrayList<>(lines);
    for (Row row : rows) {
      annotated.set(row.line(), String.join("\t", answer(row, words).columns()));
    }
    return annotated;
  }

  /** A row as the analysis of {@link #tokens} has it. */
  Row answer(Row row, List<Word> words) {
    List<String> columns = new ArrayList<>(row.columns());
    columns.set(2, row.whole() ? lemma(row.form(), words.get(row.head())) : row.form());
    columns.set(3, row.head() < 0 ? Pos.SYM.name() : words.get(row.head()).pos().name());
    String features = row.head() < 0 ? "" : words.get(row.head()).features();
    columns.set(5, features.isEmpty() ? "_" : features);
    return new Row(row.line(), columns, row.head(), row.whole());
  }

  /** Treebanks keep a hashtag's sign, and a name's capital. */
  private static String lemma(String form, Word word) {
    String lemma = word.lemma();
    if (word.token().kind() == Token.Kind.HASHTAG) {
      return "#" + lemma;
    }
    if (word.pos() != Pos.PROPN && word.pos() != Pos.X) {
      return lemma;
    }
    if (form.equalsIgnoreCase(lemma)) {
      return form;
    }
    return Character.isUpperCase(form.charAt(0))
        ? lemma.substring(0, 1).toUpperCase(Locale.ROOT) + lemma.substring(1)
        : lemma;
  }

  String text() {
    return text;
  }

  List<Token> tokens() {
    return tokens;
  }

  List<Row> rows() {
    return rows;
  }
}
