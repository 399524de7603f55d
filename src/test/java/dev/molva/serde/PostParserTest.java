package dev.molva.serde;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.BadRecordException;
import dev.molva.scoring.Post;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostParserTest {
  private static final Instant NOW = Instant.parse("2026-03-05T00:00:00Z");

  @Test
  void shouldFillInDefaults() {
    assertThat(parse("{'text':'hi'}"))
        .isEqualTo(
            new Post("tweet", "t:0:7", NOW, NOW, false, "hi", null, null, null, null, null, false));
  }

  @Test
  void shouldTakeFieldsAsPeopleWriteThem() {
    assertThat(
            parse(
                "{'ID':1234567890123456789,'Text':'hi','rating':'4.5','reach':12,'brand':' ВТБ ','url':null,'x':[1]}"))
        .isEqualTo(
            new Post(
                "tweet",
                "1234567890123456789",
                NOW,
                NOW,
                false,
                "hi",
                null,
                null,
                4.5,
                12L,
                "ВТБ",
                false));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'2026-03-01T09:30:00Z'",
        "'2026-03-01t12:30:00.000+03:00'",
        "'2026-03-01 12:30:00 +0300'",
        "'2026-03-01 09:30:00+00'",
        "'2026-03-01 12:30'",
        "1772357400",
        "1772357400.0",
        "1772357400000",
        "'1772357400'"
      })
  void shouldReadTimes(String time) {
    assertThat(parse("{'text':'','created_at':" + time + "}").createdAt())
        .isEqualTo("2026-03-01T09:30:00Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      []                                     | must be an object
      {'id':1}                               | "text" is missing
      {'text':['a']}                         | single value
      {'deleted':true}                       | needs the "id"
      {'text':'','deleted':'maybe'}          | true or false
      {'text':'','created_at':'01/02/2026'}  | must be like
      {'text':'','created_at':'2026-02-30'}  | must be like
      {'text':'','created_at':0}             | before 1990
      {'text':'','created_at':'2099-01-01'}  | over 24 hours after
      {'text':'','updated_at':'2099-01-01'}  | over 24 hours after
      {'text':'','rating':'good'}            | must be a number
      """)
  void shouldSayWhatIsWrong(String json, String reason) {
    assertThatThrownBy(() -> parse(json))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void shouldNeverGiveTwoPostsOneKey() {
    assertThat(parse("{'text':'','source':'a:b','id':'c'}").key())
        .isNotEqualTo(parse("{'text':'','source':'a','id':'b:c'}").key());
  }

  private static Post parse(String json) {
    return new PostParser(
            Json.parse(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8)),
            new PostParser.Defaults("tweet", "t:0:7", NOW, ZoneId.of("Europe/Moscow")))
        .post();
  }
}
