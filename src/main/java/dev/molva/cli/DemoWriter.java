package dev.molva.cli;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.molva.Resources;
import dev.molva.serde.Json;
import dev.molva.stream.Topics;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.MessageFormat;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** Makes up the demo's posts, from the lines in {@code demo-day.yaml} and the sample posts. */
final class DemoWriter {
  /** Written out in full: reviews, English, and posts about several brands. */
  static final List<String> SAMPLES =
      Resources.read("dev/molva/cli/demo-posts.jsonl").lines().toList();

  private static final List<String> SOURCES =
      List.of(Topics.TWEET, Topics.TWEET, Topics.TWEET, "telegram", "telegram", "vk");
  private static final double RETWEETS = 0.15;

  record Brand(
      String id, String sector, int posts, double negative, double positive, List<String> names) {}

  record Script(
      List<Integer> hours,
      List<Brand> brands,
      List<String> outages,
      String promotion,
      Map<String, Map<String, List<String>>> sectors,
      Map<String, List<String>> endings) {

    Brand brand(String id) {
      return brands.stream().filter(brand -> brand.id().equals(id)).findFirst().orElseThrow();
    }
  }

  final Script script;
  private final Random random;

  DemoWriter(Random random) {
    this.random = random;
    try {
      script =
          new YAMLMapper().readValue(Resources.read("dev/molva/cli/demo-day.yaml"), Script.class);
    } catch (JacksonException e) {
      throw new UncheckedIOException(e);
    }
  }

  ObjectNode sample(Instant time) {
    return signed((ObjectNode) Json.parse(any(SAMPLES).getBytes(StandardCharsets.UTF_8)), time);
  }

  ObjectNode everyday(Brand brand, Instant time) {
    double draw = random.nextDouble();
    String mood =
        draw < brand.negative() ? "negative" : draw > 1 - brand.positive() ? "positive" : "neutral";
    return post(brand, mood, mood, time);
  }

  /** {@code occasion} names a list of lines in the brand's sector. */
  ObjectNode post(Brand brand, String occasion, String mood, Instant time) {
    List<String> lines = entry(entry(script.sectors(), brand.sector()), occasion);
    // A line goes to the back once it is used, so that it is not repeated at once.
    String line = lines.remove(random.nextInt(lines.size() / 3));
    lines.add(line);
    String text = MessageFormat.format(line, brand.names().toArray());
    String source = any(SOURCES);
    if (random.nextBoolean()) {
      text += any(entry(script.endings(), mood));
    }
    if (source.equals(Topics.TWEET) && random.nextDouble() < RETWEETS) {
      text = "RT " + handle() + ": " + text;
    }
    return signed(Json.MAPPER.createObjectNode().put("source", source).put("text", text), time);
  }

  /** Most authors have a few hundred readers, and a few have very many. */
  private ObjectNode signed(ObjectNode post, Instant time) {
    return post.put("created_at", time.toString())
        .put("author", handle())
        .put("reach", Math.round(Math.exp(random.nextGaussian(5.5, 1.4))));
  }

  private String handle() {
    return "@demo_" + random.nextInt(1000, 10_000);
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static <T> T entry(Map<String, T> map, String key) {
    return Objects.requireNonNull(map.get(key), key);
  }
}
