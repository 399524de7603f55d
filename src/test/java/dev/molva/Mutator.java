package dev.molva;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;

/** Damages bytes in the ways that break parsers. The same seed gives the same damage. */
public final class Mutator {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final List<String> NUMBERS =
      List.of("0", "-1", "1970", "2099", "2147483647", "9223372036854775807", "1e999", "null");

  /** The greatest lengths as Avro's varints and as words of either order, and broken UTF-8. */
  private static final List<String> PATTERNS =
      List.of(
          "feffffff0f",
          "feffffffffffffffff01",
          "80897a",
          "7fffffff",
          "ffffffffffffff7f",
          "ffffffffffffffff",
          "c328",
          "eda080",
          "f0288c",
          "00");

  private final Random random;

  public Mutator(long seed) {
    random = new Random(seed);
  }

  /** One to three changes to a copy. */
  public byte[] mutate(byte[] original) {
    byte[] bytes = original.clone();
    for (int left = 1 + random.nextInt(3); left > 0 && bytes.length > 0; left--) {
      bytes = change(bytes);
    }
    return bytes;
  }

  private byte[] change(byte[] bytes) {
    // Framing and lengths are mostly at the start.
    int at = random.nextInt(random.nextInt(4) == 0 ? Math.min(8, bytes.length) : bytes.length);
    byte[] pattern = HexFormat.of().parseHex(pick(PATTERNS));
    return switch (random.nextInt(8)) {
      case 0 -> Arrays.copyOf(bytes, at);
      case 1 -> splice(bytes, at, 1, new byte[] {(byte) random.nextInt(256)});
      case 2 -> splice(bytes, at, 1, new byte[] {(byte) (bytes[at] ^ (1 << random.nextInt(8)))});
      case 3 -> splice(bytes, at, pattern.length, pattern);
      case 4 -> splice(bytes, at, 0, pattern);
      case 5 -> splice(bytes, at, 1 + random.nextInt(16), new byte[0]);
      case 6 -> replaceNumber(bytes, pick(List.of("[", "{\"a\":")).repeat(1 << random.nextInt(14)));
      default -> replaceNumber(bytes, pick(NUMBERS));
    };
  }

  private byte[] replaceNumber(byte[] bytes, String other) {
    List<MatchResult> numbers = NUMBER.matcher(new String(bytes, ISO_8859_1)).results().toList();
    if (numbers.isEmpty()) {
      return splice(bytes, 0, 0, other.getBytes(ISO_8859_1));
    }
    MatchResult number = pick(numbers);
    return splice(bytes, number.start(), number.group().length(), other.getBytes(ISO_8859_1));
  }

  private static byte[] splice(byte[] bytes, int at, int length, byte[] other) {
    return ArrayUtils.addAll(
        ArrayUtils.addAll(Arrays.copyOf(bytes, at), other),
        ArrayUtils.subarray(bytes, at + length, bytes.length));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
