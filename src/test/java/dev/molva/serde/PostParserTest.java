package dev.molva.serde;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.BadRecordException;
import dev.molva.scoring.Post;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Random;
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
        "'1772357400'",
        "1772357400000000",
        "1772357400000000000",
        "'2026-03-01T12:30:00+03:00[Europe/Moscow]'",
        "'2026-03-01 09:30:00 UTC'",
        "'2026/03/01 12:30'",
        "'01.03.2026 12:30'",
        "'1.3.26, 12:30:00'",
        "'1 марта 2026 г. в 12:30'",
        "'1 Mar 2026 12:30'",
        "'March 1, 2026 at 12:30 pm'",
        "'Sun, 01 Mar 2026 09:30:00 GMT'",
        "'Sun Mar 01 09:30:00 +0000 2026'"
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
      {'text':'','created_at':'01/02/2026'}  | either number may be the day
      {'text':'','date':'yesterday'}         | must be like
      {'text':'','created_at':'2026-02-30'}  | must be like
      {'text':'','at':'2026-02-30T00:00:00Z'} | must be like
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

  @ParameterizedTest
  @CsvSource({
    "day-first, 01/03/2026 12:30",
    "month-first, 3-1-2026 12:30",
    "HH'h'mm yyyyMMdd, 12h30 20260301",
    "HH'h'mm yyyyMMdd, 2026-03-01T09:30:00Z"
  })
  void shouldReadTimesAsTheUserSays(String format, String time) {
    Fields fields = new Fields(Map.of(), new Times(format));
    assertThat(parser("{'text':'','at':'" + time + "'}", fields).post().createdAt())
        .isEqualTo("2026-03-01T09:30:00Z");
  }

  @Test
  void shouldReadBackAnyInstant() {
    Times times = new Times("");
    new Random(1)
        .longs(2000, 0, NOW.toEpochMilli())
        .mapToObj(millis -> Instant.ofEpochMilli(millis % 2 == 0 ? millis : millis / 1000 * 1000))
        .forEach(time -> assertThat(times.parse(time.toString())).isEqualTo(time));
  }

  @Test
  void shouldKnowTheUsualNames() {
    PostParser parser =
        parser(
            "{'ID отзыва':7,'Текст отзыва':'hi','Автор':'me','Оценка':'4,5','Охват':'12 000',"
                + "'Банк':'ВТБ','Ссылка':'u','Репост':'да','Тональность':'негатив'}",
            Fields.USUAL);
    assertThat(parser.post())
        .isEqualTo(
            new Post("tweet", "7", NOW, NOW, false, "hi", "me", "u", 4.5, 12_000L, "ВТБ", true));
    assertThat(parser.label()).isEqualTo("негатив");
  }

  @Test
  void shouldPreferItsOwnNamesAndPassOverAWrongGuess() {
    assertThat(
            parse(
                "{'body':'no','text':'hi','user':{'id':1},'score':730,'views':'many','updated':true,"
                    + "'published':true,'bank':1,'post_id':5,'retweet_count':3,'retweeted':true}"))
        .isEqualTo(parse("{'text':'hi'}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"''", "'null'", "'#NAME?'", "'5.70306E+17'", "5.7030613367776051e17"})
  void shouldNotTakeThisForAnId(String id) {
    assertThat(parse("{'text':'','id':" + id + "}").id()).isEqualTo("t:0:7");
  }

  @Test
  void shouldFollowAMappingButNotTwice() {
    Fields fields =
        new Fields(
            Map.of(
                Field.TEXT, "old, payload.parts.0 + payload.parts.1",
                Field.ID, "Payload.Key",
                Field.BRAND, "source",
                Field.SOURCE, Fields.NOWHERE),
            new Times(""));
    PostParser parser =
        parser(
            "{'id':'event','source':'ВТБ','date':'2026-03-01 12:30','payload':{'key':9,'parts':['a','b']}}",
            fields);
    Post post = parser.post();
    assertThat(post)
        .extracting(Post::key, Post::text, Post::brand)
        .containsExactly("tweet:9", "a\nb", "ВТБ");
    assertThat(parser.portable(post, null, true).path("created_at").asText())
        .isEqualTo("2026-03-01T12:30");
    PostParser again = parser(parser.portable(post, "positive", false).toString(), fields);
    assertThat(again.post()).isEqualTo(post);
    assertThat(again.label()).isEqualTo("positive");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'id':1.0e1,'id_str':'11','text':'RT @a: x &am…','source':'<a href>','user':"
            + "{'screen_name':'me','followers_count':5},'retweeted_status':{'full_text':'x &amp; y'}}",
        "{'data':{'id':'11','text':'RT @a: x…','author_id':'9','referenced_tweets':[{'type':'retweeted',"
            + "'id':'3'}]},'includes':{'tweets':[{'id':'3','text':'x &amp; y'}],'users':[{'id':'9',"
            + "'username':'me','public_metrics':{'followers_count':5}}]}}"
      })
  void shouldReadARetweetFromEitherOfTwittersApis(String json) {
    assertThat(parse(json))
        .isEqualTo(
            new Post(
                "tweet", "11", NOW, NOW, false, "RT @a: x & y", "me", null, null, 5L, null, true));
  }

  @Test
  void shouldReadTwittersNoticeOfADeletion() {
    assertThat(parse("{'delete':{'status':{'id':11,'id_str':'11'}}}"))
        .isEqualTo(Post.deletion("tweet", "11", NOW, NOW));
  }

  @Test
  void shouldRefuseATextOverTheLimit() {
    String longest = "я".repeat(PostParser.LONGEST_TEXT);
    assertThat(parse("{'text':'" + longest + "'}").text()).isEqualTo(longest);
    assertThatThrownBy(() -> parse("{'text':'!" + longest + "'}"))
        .hasMessage("\"text\" has 100001 characters; the limit is 100000");
  }

  private static Post parse(String json) {
    return parser(json, Fields.USUAL).post();
  }

  private static PostParser parser(String json, Fields fields) {
    return new PostParser(
        Json.parse(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8)),
        fields,
        new PostParser.Defaults("tweet", "t:0:7", NOW, ZoneId.of("Europe/Moscow")));
  }
}
