package dev.molva.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molva.Texts;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenizerTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      Всё ОТЛИЧНО!                  | WORD:все WORD:отлично PUNCTUATION:!
      `#Втб24 @_Sber_bank a@b`      | HASHTAG:втб24 HANDLE:_sber_bank WORD:a PUNCTUATION:@ WORD:b
      тут:https://t.co/Ab).         | WORD:тут PUNCTUATION:: LINK:https://t.co/Ab EMOTICON:) PUNCTUATION:.
      банкеhttp://t.co/x            | WORD:банке LINK:http://t.co/x
      спасибо)))                    | WORD:спасибо EMOTICON:))
      опять(((                      | WORD:опять EMOTICON:((
      жаль(                         | WORD:жаль EMOTICON:(
      (см выше)                     | PUNCTUATION:( WORD:см WORD:выше PUNCTUATION:)
      1) да                         | WORD:1 PUNCTUATION:) WORD:да
      :-) ;) :( :DD &lt;3           | EMOTICON::) EMOTICON:;) EMOTICON::( EMOTICON::D EMOTICON:<3
      &quot;да&quot;)               | PUNCTUATION:" WORD:да PUNCTUATION:" EMOTICON:)
      👍🏽👨‍👩‍👧❤️                        | EMOJI:👍 EMOJI:👨 EMOJI:❤
      iPhoneов                      | WORD:iphoneов
      Cбербанк copy sms-банк don’t  | WORD:сбербанк WORD:copy WORD:sms-банк WORD:don't
      """)
  void shouldSplit(String text, String expected) {
    assertThat(
            Tokenizer.tokenize(text).stream()
                .map(token -> token.kind() + ":" + token.norm())
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "Купил iPhone Pro Max, ru",
    "Love this bank so much, en",
    "да @beeline_rus http://t.co/a #one #two #three #four, ru",
    "👍 123, und",
    "银行 很好, und"
  })
  void shouldTellTheLanguage(String text, String code) {
    assertThat(Language.of(Tokenizer.tokenize(text)).code()).isEqualTo(code);
  }

  @Property(seed = "1")
  void shouldCoverEveryLetterInOrder(@ForAll("texts") String text) {
    int end = 0;
    for (Token token : Tokenizer.tokenize(text)) {
      assertThat(token.end()).isGreaterThan(token.start());
      assertThat(token.norm()).isNotEmpty();
      assertThat(text.substring(end, token.start()).codePoints())
          .noneMatch(Character::isLetterOrDigit);
      end = token.end();
    }
    assertThat(text.substring(end).codePoints()).noneMatch(Character::isLetterOrDigit);
  }

  @Provide
  Arbitrary<String> texts() {
    return Texts.awkward();
  }
}
