package dev.molva.bench;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.scoring.Post;
import dev.molva.serde.Json;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An endless, numbered series of posts made from a file's. Each pass after the first adds its own
 * number to every text, so the model's cache saves only what it would on the file itself.
 */
public final class Sample {
  /** They share the heap with the service. */
  private static final long MOST_CHARACTERS = 8_000_000;

  private final List<Post> posts = new ArrayList<>();
  private final List<String> unfinishedJson = new ArrayList<>();
  private final boolean dated;
  private long characters;

  /** Unless {@code dated}, posts are sent without their times, and so count as written now. */
  public Sample(boolean dated) {
    this.dated = dated;
  }

  /** Passes over deletions, and everything once it is full. */
  public void add(Post post) {
    if (!post.deleted() && characters < MOST_CHARACTERS) {
      characters += post.text().length() + 100;
      posts.add(post);
      unfinishedJson.add(unfinishedJson(post, post.brand()));
    }
  }

  public int size() {
    return posts.size();
  }

  Post post(int number) {
    Post post = posts.get(number % size());
    return post.with(post.text() + suffix(number), post.author(), post.url());
  }

  /** As a record whose id is {@code number}, and whose brand is {@code brand} if that is given. */
  byte[] json(int number, @Nullable String brand) {
    int index = number % size();
    String start =
        brand == null ? unfinishedJson.get(index) : unfinishedJson(posts.get(index), brand);
    return (start + suffix(number) + "\",\"id\":\"" + number + "\"}")
        .getBytes(StandardCharsets.UTF_8);
  }

  /** The first number of the next pass at or after {@code number}. */
  int nextPass(int number) {
    return (number + size() - 1) / size() * size();
  }

  private String suffix(int number) {
    return number < size() ? "" : " " + number / size();
  }

  /** Stops just short of the text's closing quotation mark, so that sending costs little. */
  private String unfinishedJson(Post post, @Nullable String brand) {
    ObjectNode json = Json.MAPPER.createObjectNode();
    if (dated) {
      json.put("created_at", post.createdAt().toString());
    }
    if (brand != null) {
      json.put("brand", brand);
    }
    String whole = json.put("text", post.text()).toString();
    return whole.substring(0, whole.length() - 2);
  }
}
