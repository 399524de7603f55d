package dev.molva;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Meaningful pieces mixed with any characters at all, lone surrogates and NUL among them. */
public final class Texts {
  private static final List<String> PIECES =
      List.of(
          ("Сбер|альфа|Банк|ВТБ|24|megafon|#|@|_|-| | |\n|http://t.co/x|www.|RT|:|)|(|&quot;|&#9399;|Ⓑ|😡|👍🏽|"
                  + "\u200d|\u0306|\0|\ud83d|и|не|очень|плохо|хороший|!|?|.|«|İ")
              .split("\\|"));

  private Texts() {}

  public static Arbitrary<String> awkward() {
    return Arbitraries.randomValue(Texts::awkward);
  }

  public static String awkward(Random random) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(30); left > 0; left--) {
      text.append(
          random.nextInt(5) == 0
              ? Character.toString(random.nextInt(0x20000))
              : PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }
}
