package dev.molva.web;

import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A request's parameters. A bad one is a {@link Refusal} that names it. */
final class Query {
  private final Map<String, String> values = new HashMap<>();

  Query(URI uri) {
    for (String pair : Optional.ofNullable(uri.getRawQuery()).orElse("").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2 && !parts[1].isEmpty()) {
        values.put(parts[0], URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
      }
    }
  }

  Optional<String> text(String name) {
    return Optional.ofNullable(values.get(name));
  }

  Optional<Long> number(String name, long least, long most) {
    String expected = "a whole number from " + least + " to " + most;
    Optional<Long> number = parsed(name, Long::valueOf, expected);
    if (number.filter(value -> value < least || value > most).isPresent()) {
      throw invalid(name, expected);
    }
    return number;
  }

  <E extends Enum<E>> Optional<E> choice(String name, Class<E> type) {
    return parsed(
        name,
        text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)),
        "one of " + Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT));
  }

  /** {@code parser} throws {@link IllegalArgumentException} for a bad value. */
  <T> Optional<T> parsed(String name, Function<String, T> parser, String expected) {
    try {
      return text(name).map(parser);
    } catch (IllegalArgumentException e) {
      throw invalid(name, expected);
    }
  }

  static Refusal invalid(String name, String expected) {
    return new Refusal(400, "\"" + name + "\" must be " + expected);
  }
}
