package dev.molva.serde;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.BooleanUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where a post's fields are in a user's records: where the user says, or else under their own or
 * their usual names. Names match whatever their case, spaces and punctuation. Immutable.
 */
public final class Fields {
  /** In place of a path: the field is never read. */
  public static final String NOWHERE = "-";

  public static final Fields USUAL = new Fields(Map.of(), new Times(""));

  // Of several values for one field, that of the lowest rank is taken.
  private static final int MAPPED = 0;
  private static final int OWN = 1;
  private static final int OWN_IN_OTHER_CASE = 2;
  private static final int FIRST_GUESS = 3;
  private static final int OWN_BUT_NESTED = 1000;

  private record Name(Field field, int rank, List<String> inner) {}

  /** For each field, the alternatives; for each of those, the paths whose values are joined. */
  private final Map<Field, List<List<String>>> mapped = new EnumMap<>(Field.class);

  private final Map<String, List<Name>> names = new HashMap<>();
  private final Times times;

  /** The values that one record has. */
  public static final class Found {
    private record Ranked(int rank, JsonNode value) {}

    private final Map<Field, Ranked> best = new EnumMap<>(Field.class);

    /** Never a JSON null. */
    public @Nullable JsonNode value(Field field) {
      Ranked found = best.get(field);
      return found == null ? null : found.value();
    }

    /** A value under a usual name may mean something else, so a strange one is no fault. */
    boolean isGuess(Field field) {
      Ranked found = best.get(field);
      return found != null && found.rank() >= FIRST_GUESS && found.rank() != OWN_BUT_NESTED;
    }

    private void offer(Field field, int rank, JsonNode value) {
      Ranked found = best.get(field);
      if (isPresent(value) && (found == null || rank < found.rank())) {
        best.put(field, new Ranked(rank, value));
      }
    }
  }

  /**
   * A field with no path is looked for under its usual names.
   *
   * @param paths such as {@code payload.body}. Commas separate alternatives, and a plus joins
   *     values with a line break. The field's own name is the last alternative.
   */
  public Fields(Map<Field, String> paths, Times times) {
    this.times = times;
    for (Field field : Field.values()) {
      String path = paths.getOrDefault(field, "").strip();
      if (path.equals(NOWHERE)) {
        continue;
      }
      add(field.key(), new Name(field, OWN, List.of()));
      if (path.isEmpty()) {
        addUsualNames(field);
      } else {
        mapped.put(field, split(path, ",").stream().map(one -> split(one, "\\+")).toList());
      }
    }
  }

  private static List<String> split(String text, String separator) {
    return Arrays.stream(text.split(separator)).map(String::strip).toList();
  }

  private void addUsualNames(Field field) {
    int rank = FIRST_GUESS;
    for (String usual : field.usualNames()) {
      // A table made from JSON has the whole path as a column's name.
      add(usual, new Name(field, ++rank, List.of()));
      List<String> steps = split(usual, "\\.");
      if (steps.size() > 1) {
        add(steps.get(0), new Name(field, rank, steps.subList(1, steps.size())));
      }
    }
  }

  private void add(String key, Name name) {
    List<Name> alike = names.computeIfAbsent(fold(key), absent -> new ArrayList<>());
    alike.add(name);
    // So that the commonest spelling needs no folding.
    names.put(key, alike);
  }

  public Times times() {
    return times;
  }

  /** The fields that the user gave a path for. */
  public List<Field> mapped() {
    return List.copyOf(mapped.keySet());
  }

  public Found find(JsonNode record) {
    return find(record, record);
  }

  /** {@code envelope} is what {@code record} was taken out of; a user's path may start there. */
  Found find(JsonNode record, JsonNode envelope) {
    Found found = new Found();
    for (Map.Entry<String, JsonNode> property : record.properties()) {
      for (Name name : namesOf(property.getKey())) {
        JsonNode value = property.getValue();
        for (String step : name.inner()) {
          value = value.path(step);
        }
        int rank = name.rank() == OWN ? ownRank(name.field(), property.getKey()) : name.rank();
        if (rank < FIRST_GUESS) {
          found.offer(name.field(), value.isContainerNode() ? OWN_BUT_NESTED : rank, value);
        } else if (suits(name.field(), value)) {
          found.offer(name.field(), rank, value);
        }
      }
    }
    mapped.forEach(
        (field, alternatives) -> {
          for (List<String> paths : alternatives) {
            found.offer(field, MAPPED, join(envelope, paths));
            found.offer(field, MAPPED, join(record, paths));
          }
        });
    return found;
  }

  /** "published" may be a flag, "review" its stars, and "user" an object. */
  private static boolean suits(Field field, JsonNode value) {
    return switch (field) {
      case DELETED, RETWEET -> value.isValueNode();
      case TEXT, BRAND -> value.isTextual();
      case CREATED_AT, UPDATED_AT ->
          value.isNumber()
              || (value.isTextual() && BooleanUtils.toBooleanObject(value.asText()) == null);
      default -> value.isTextual() || value.isNumber();
    };
  }

  private List<Name> namesOf(String key) {
    List<Name> exact = names.get(key);
    if (exact != null) {
      return exact;
    }
    String folded = fold(key);
    // Labelled sets name this column for their subject: movie_sentiment.
    return names.getOrDefault(folded.endsWith("sentiment") ? "sentiment" : folded, List.of());
  }

  private static int ownRank(Field field, String key) {
    if (key.equals(field.key())) {
      return OWN;
    }
    return key.strip().equalsIgnoreCase(field.key()) ? OWN_IN_OTHER_CASE : FIRST_GUESS;
  }

  private static JsonNode join(JsonNode record, List<String> paths) {
    JsonNode joined = MissingNode.getInstance();
    for (String path : paths) {
      JsonNode part = at(record, path);
      if (part.isContainerNode()) {
        return part;
      }
      if (isPresent(part)) {
        joined = isPresent(joined) ? new TextNode(joined.asText() + "\n" + part.asText()) : part;
      }
    }
    return joined;
  }

  /** A name that has dots in it comes before a path with the same spelling. */
  private static JsonNode at(JsonNode node, String path) {
    int dot = path.indexOf('.');
    if (dot < 0 || node.has(path)) {
      return child(node, path);
    }
    JsonNode inner = child(node, path.substring(0, dot));
    return inner.isContainerNode() ? at(inner, path.substring(dot + 1)) : child(node, path);
  }

  private static JsonNode child(JsonNode node, String name) {
    if (node.isArray()) {
      return name.matches("\\d{1,6}") ? node.path(Integer.parseInt(name)) : node.path(-1);
    }
    if (!node.has(name)) {
      String wanted = fold(name);
      for (Map.Entry<String, JsonNode> property : node.properties()) {
        if (!wanted.isEmpty() && fold(property.getKey()).equals(wanted)) {
          return property.getValue();
        }
      }
    }
    return node.path(name);
  }

  private static boolean isPresent(JsonNode value) {
    return !value.isNull() && !value.isMissingNode();
  }

  /** Only the letters and digits of a name, in lower case and with е for ё. */
  public static String fold(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    char[] folded = new char[composed.length()];
    int length = 0;
    for (int i = 0; i < folded.length; i++) {
      char letter = Character.toLowerCase(composed.charAt(i));
      if (Character.isLetterOrDigit(letter)) {
        folded[length++] = letter == 'ё' ? 'е' : letter;
      }
    }
    return new String(folded, 0, length);
  }
}
