package dev.molva.morph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.morph.Knowledge.Tongue;
import dev.molva.text.Tokenizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnerTest {
  @Test
  void shouldLearnFromContextAndKeepItInAFile(@TempDir Path folder) throws IOException {
    Corpus corpus =
        corpus(
            "they/PRON book/VERB",
            "the/DET book/NOUN",
            "we/PRON fly/VERB",
            "a/DET fly/NOUN",
            "the/DET end/X",
            "a/DET end/X");
    EnglishWords words = new EnglishWords();
    Gaps gaps = new Gaps(words, List.of(corpus));
    Weights weights = new Weights(14);
    new Learner(weights, 0.2f).train(Learner.examples(corpus, words, gaps), 20);
    Tongue tongue = new Tongue(new Vocabulary(words, gaps.all()), weights);
    new Knowledge(new Endings(List.of(), new int[0], new short[0]), tongue, tongue).write(folder);

    Lemmatizer lemmatizer = new Lemmatizer(Knowledge.read(folder));
    assertThat(List.of("we book", "a book", "they fly", "the fly", "the end"))
        .map(text -> lemmatizer.analyze(text, Tokenizer.tokenize(text)).get(1).pos())
        .containsExactly(Pos.VERB, Pos.NOUN, Pos.VERB, Pos.NOUN, Pos.X);
  }

  private static Corpus corpus(String... sentences) {
    List<String> lines = new ArrayList<>();
    for (String sentence : sentences) {
      for (String token : sentence.split(" ", -1)) {
        lines.add(token.replaceAll("(.*)/(.*)", "1\t$1\t$1\t$2" + "\t_".repeat(6)));
      }
      lines.add("");
    }
    List<Conllu> read = new ArrayList<>();
    Conllu.read(lines::forEach, "corpus", read::add);
    return Corpus.of(read, false);
  }
}
