package dev.molva.serde;

import java.util.List;
import java.util.Locale;

/**
 * A field of a post, and the names that other programs give it, the likeliest first. A dot goes
 * into an object.
 */
public enum Field {
  TEXT(
      "full_text, tweet_text, review_text, review_body, comment_text, message_text, post_text,"
          + " текст, текст отзыва, текст сообщения, текст твита, текст комментария, текст поста,"
          + " текст публикации, текст упоминания, content, body, review, tweet, отзыв, твит,"
          + " сообщение, содержание, message, comment, комментарий, feedback, sentence"),
  /** Not post_id or message_id: a post's comments share the one, and chats reuse the other. */
  ID(
      "id_str, comment_id, review_id, tweet_id, status_id, uuid, guid, идентификатор,"
          + " id отзыва, id твита, id комментария, id сообщения"),
  SOURCE("source.name, источник, площадка"),
  CREATED_AT(
      "created_time, created_date, created_utc, creation_date, published_at, posted_at,"
          + " tweet_created, review_date, дата публикации, дата создания, дата отзыва,"
          + " дата сообщения, дата и время, время публикации, date_time, timestamp, date, дата,"
          + " at, created, published"),
  UPDATED_AT("edited_at, modified_at, updated, дата изменения, дата редактирования"),
  DELETED("is_deleted, удалён, удалено"),
  BRAND("brand_name, бренд, company, компания, bank, банк"),
  AUTHOR(
      "author.username, author.screen_name, user.screen_name, user.username, screen_name,"
          + " user_name, author_name, author.name, user.name, user, автор, имя автора,"
          + " пользователь, имя пользователя, author_id"),
  URL("link, permalink, review_url, tweet_url, ссылка"),
  RATING("star_rating, stars, review_rating, оценка, рейтинг, звёзды, score"),
  REACH(
      "охват, аудитория, followers_count, followers, user.followers_count,"
          + " author.public_metrics.followers_count, подписчики, views, просмотры"),
  RETWEET("is_retweet, is_repost, repost, ретвит, репост"),
  /** The true label in a file for evaluation or training. It is no part of the post. */
  LABEL("sentiment, polarity, тональность, метка");

  private final String key = name().toLowerCase(Locale.ROOT);
  private final String usualNames;

  Field(String usualNames) {
    this.usualNames = usualNames;
  }

  /** Molva's own name for it. */
  public String key() {
    return key;
  }

  List<String> usualNames() {
    return List.of(usualNames.split(", "));
  }
}
