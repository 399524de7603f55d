package dev.molva.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.serde.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PiecesByWordTest {
  /** With what joins a space into a grapheme, and the tokenizers' own special tokens. */
  private static final List<String> PARTS =
      List.of(
          " ", " ", " ", "  ", "\n", "\t", "\u00A0", "\u0301", "\u200D", "\u0600", "\uFE0F", "\0",
          "´", "▁", "Ⓑ", "<mask>", "</s>", "[SEP]", "банк", "Ёлки", "й", "Bank", "ΟΣ", "12", ",",
          "…", "😡", "银");

  @ParameterizedTest
  @ValueSource(strings = {"bert", "distilbert", "roberta", "default", "lebert-cnn"})
  void shouldGiveTheIdsOfTheWholeText(String name) {
    Random random = new Random(5);
    try (Pieces pieces = new Pieces(ModelFolder.find(Checkpoints.path(name)))) {
      for (int n = 0; n < 5000; n++) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(12); left > 0; left--) {
          text.append(
              random.nextInt(5) == 0
                  ? Character.toString(random.nextInt(0x3000))
                  : PARTS.get(random.nextInt(PARTS.size())));
        }
        assertThat(pieces.encode(text.toString()))
            .as("%s", text.chars().boxed().toList())
            .isEqualTo(pieces.encodeWhole(text.toString()));
      }
    }
  }

  @Test
  void shouldAskAboutEachWordOnce() {
    List<String> asked = new ArrayList<>();
    PiecesByWord pieces =
        new PiecesByWord(
            word -> {
              asked.add(word);
              return new long[] {-1, word.length(), -2};
            });
    assertThat(pieces.encode("ну и банк")).containsExactly(-1, 2, 1, 4, -2);
    assertThat(pieces.encode("банк и банк!")).containsExactly(-1, 4, 1, 5, -2);
    assertThat(asked).containsExactly("ну", "и", "банк", "банк!");
  }

  @ParameterizedTest
  @CsvSource({
    "BertPreTokenizer, BertNormalizer, [MASK], true",
    "ByteLevel, NFC, [MASK], false",
    "Metaspace, Precompiled, [MASK], false",
    "BertPreTokenizer, Replace, [MASK], false",
    "BertPreTokenizer, BertNormalizer, Альфа Банк, false"
  })
  void shouldSuitOnlyTokenizersThatNeverLookPastASpace(
      String cutter, String normalizer, String token, boolean suits) {
    String spec =
        """
        {"pre_tokenizer": {"type": "%s"}, "added_tokens": [{"content": "%s"}],
         "normalizer": {"type": "Sequence", "normalizers": [{"type": "%s"}]}}"""
            .formatted(cutter, token, normalizer);
    assertThat(PiecesByWord.suits(Json.parse(spec.getBytes(UTF_8)))).isEqualTo(suits);
  }

  @ParameterizedTest
  @ValueSource(strings = {"default", "lebert-cnn"})
  void shouldSuitTheShippedModels(String name) {
    assertThat(PiecesByWord.suits(ModelFolder.find(name).json(ModelFolder.TOKENIZER))).isTrue();
  }
}
