package dev.molva.morph;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Every reading that a token may have in one language.
 *
 * @param learnt readings that the source lacks but the training data has, by spelling
 */
record Vocabulary(Readings.Source source, Map<String, List<Reading>> learnt) {
  /** Its priors are still to be filled in. */
  Form form(String spelling, Shape shape) {
    return form(source, spelling, shape, learnt.getOrDefault(spelling, List.of()));
  }

  static Form form(Readings.Source source, String spelling, Shape shape, List<Reading> learnt) {
    Readings readings = new Readings();
    switch (shape) {
      case HANDLE -> readings.add(spelling, "handle", Pos.PROPN);
      case LINK, NOISE -> readings.add(spelling, "noise", Pos.X);
      case SMILEY -> readings.add(spelling, "smiley", Pos.SYM);
      case PUNCTUATION -> readings.add(spelling, "sign", isSymbol(spelling) ? Pos.SYM : Pos.PUNCT);
      default -> source.propose(spelling, shape, readings);
    }
    readings.addAll(learnt);
    return new Form(spelling, shape, readings);
  }

  private static boolean isSymbol(String sign) {
    int type = Character.getType(sign.codePointAt(0));
    return (type >= Character.MATH_SYMBOL && type <= Character.OTHER_SYMBOL)
        || "%#@&§".contains(sign);
  }

  static Vocabulary read(Readings.Source source, DataInput in) throws IOException {
    Map<String, List<Reading>> learnt = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      List<Reading> readings = learnt.computeIfAbsent(in.readUTF(), unused -> new ArrayList<>(1));
      String lemma = in.readUTF();
      Tag tag = Tag.of(Pos.valueOf(in.readUTF()), in.readUTF());
      readings.add(new Reading(lemma, tag, in.readInt(), in.readByte()));
    }
    return new Vocabulary(source, learnt);
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(learnt.values().stream().mapToInt(List::size).sum());
    for (Map.Entry<String, List<Reading>> entry : new TreeMap<>(learnt).entrySet()) {
      for (Reading reading : entry.getValue()) {
        out.writeUTF(entry.getKey());
        out.writeUTF(reading.lemma());
        out.writeUTF(reading.tag().pos.name());
        out.writeUTF(reading.tag().features);
        out.writeInt(reading.origin());
        out.writeByte(reading.usage());
      }
    }
  }
}
