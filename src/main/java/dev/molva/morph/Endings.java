package dev.molva.morph;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How Russian words with each ending are most often inflected, for guessing at unknown ones.
 *
 * @param keys the endings as {@link #key} packs them, in ascending order
 * @param slots {@link #GUESSES} for each key: an inflection's index times 8, plus its rarity, or -1
 */
record Endings(List<Inflection> inflections, int[] keys, short[] slots) {
  static final int LONGEST = 6;
  static final int GUESSES = 6;
  static final int RARITIES = 8;
  static final int BASE = 34;

  /** Rarity is 0 if nearly all words with the ending go this way, and one more at each halving. */
  record Guess(Inflection inflection, int rarity) {
    boolean isName() {
      return RussianTag.of(inflection.tags().get(0)).isName();
    }
  }

  /** Those of the word's longest known ending that leave it a stem. */
  List<Guess> guesses(String word) {
    List<Guess> guesses = new ArrayList<>(GUESSES);
    for (int length = Math.min(LONGEST, word.length() - 1); length > 0; length--) {
      int index = Arrays.binarySearch(keys, key(word, length));
      if (index >= 0) {
        for (int slot = index * GUESSES; slot < (index + 1) * GUESSES && slots[slot] >= 0; slot++) {
          Inflection inflection = inflections.get(slots[slot] / RARITIES);
          if (word.length() - inflection.cut() >= 2) {
            guesses.add(new Guess(inflection, slots[slot] % RARITIES));
          }
        }
        break;
      }
    }
    return guesses;
  }

  /** A word's last letters as digits, the very last lowest. One digit stands for all but а to я. */
  static int key(String word, int length) {
    int key = 0;
    for (int i = word.length() - length; i < word.length(); i++) {
      char letter = word.charAt(i);
      key = key * BASE + (letter >= 'а' && letter <= 'я' ? letter - 'а' + 1 : BASE - 1);
    }
    return key;
  }

  static Endings read(DataInput in) throws IOException {
    List<Inflection> inflections = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      inflections.add(
          new Inflection(in.readByte(), in.readUTF(), List.of(in.readUTF().split(" "))));
    }
    int[] keys = new int[in.readInt()];
    short[] slots = new short[keys.length * GUESSES];
    byte[] bytes = new byte[keys.length * Integer.BYTES + slots.length * Short.BYTES];
    in.readFully(bytes);
    ByteBuffer.wrap(bytes).asIntBuffer().get(keys);
    ByteBuffer.wrap(bytes).position(keys.length * Integer.BYTES).asShortBuffer().get(slots);
    return new Endings(inflections, keys, slots);
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(inflections.size());
    for (Inflection inflection : inflections) {
      out.writeByte(inflection.cut());
      out.writeUTF(inflection.append());
      out.writeUTF(String.join(" ", inflection.tags()));
    }
    out.writeInt(keys.length);
    for (int key : keys) {
      out.writeInt(key);
    }
    for (short slot : slots) {
      out.writeShort(slot);
    }
  }
}
