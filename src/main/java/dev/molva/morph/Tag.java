package dev.molva.morph;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** A part of speech with its UD features, and the small numbers that the tagger knows it by. */
@SuppressWarnings("EnumOrdinal") // The weights are trained for these numbers.
final class Tag {
  /** Features that make a word behave like a part of speech of its own. */
  private static final String[] ROLES = {
    "Variant=Short",
    "Degree=Cmp",
    "VerbForm=Inf",
    "VerbForm=Part",
    "VerbForm=Conv",
    "Mood=Imp",
    "VerbForm=Fin"
  };

  private static final String[] CASES = {"Nom", "Gen", "Dat", "Acc", "Ins", "Loc"};
  private static final String[] NUMBERS = {"Sing", "Plur"};
  private static final String[] GENDERS = {"Masc", "Fem", "Neut"};
  private static final String[] GRAMMAR = {
    "Case=Nom",
    "Case=Gen",
    "Case=Dat",
    "Case=Acc",
    "Case=Ins",
    "Case=Loc",
    "Number=Plur",
    "Gender=Fem",
    "Animacy=Anim",
    "Tense=Past",
    "Voice=Pass"
  };

  /** Helps the tagger, but the treebanks leave it out, so it is not shown. */
  private static final String TRANSITIVE = "Subcat=Tran";

  private static final int PARTS = Pos.values().length;

  /** The bits of {@link #labels} below this tell word classes apart, and the rest their grammar. */
  static final int CLASS_LABELS = PARTS + ROLES.length;

  static final int LABELS = CLASS_LABELS + GRAMMAR.length;
  static final int KINDS = CLASS_LABELS + 2;
  static final int STATES = KINDS * (CASES.length + 1);
  static final int AGREEMENTS = 27;

  private static final Map<String, Tag> ALL = new ConcurrentHashMap<>();
  private static final Tag[] BARE =
      Arrays.stream(Pos.values()).map(pos -> of(pos, "")).toArray(Tag[]::new);

  final Pos pos;
  final String features;
  final int hash;
  final long labels;

  /** The part of speech or, for verbs and adjectives, their role. */
  final int kind;

  /** The kind and the case. */
  final int state;

  private final int grammaticalCase;
  private final int number;
  private final int gender;
  private final int role;

  private Tag(Pos pos, String given) {
    this.pos = pos;
    features =
        Arrays.stream(given.split("\\|"))
            .filter(feature -> feature.contains("=") && !feature.equals(TRANSITIVE))
            .distinct()
            .sorted()
            .collect(Collectors.joining("|"));
    hash = (pos.name() + features).hashCode();
    grammaticalCase = value("Case=", CASES);
    number = value("Number=", NUMBERS);
    gender = value("Gender=", GENDERS);
    role = value("", ROLES);
    boolean hasRole = role > 0 && (pos == Pos.VERB || pos == Pos.ADJ);
    boolean takesObject = given.contains(TRANSITIVE) && grammaticalCase == 0;
    if (takesObject) {
      kind = CLASS_LABELS + (features.contains("VerbForm=Fin") ? 0 : 1);
    } else {
      kind = hasRole ? PARTS + role - 1 : pos.ordinal();
    }
    state = kind * (CASES.length + 1) + grammaticalCase;
    long bits = 1L << pos.ordinal() | (hasRole ? 1L << (PARTS + role - 1) : 0);
    for (int i = 0; i < GRAMMAR.length; i++) {
      bits |= features.contains(GRAMMAR[i]) ? 1L << (CLASS_LABELS + i) : 0;
    }
    labels = bits;
  }

  /** Takes features joined by "|" in any order. Equal arguments give the same object. */
  static Tag of(Pos pos, String features) {
    return ALL.computeIfAbsent(pos.name() + features, unused -> new Tag(pos, features));
  }

  static Tag of(Pos pos) {
    return BARE[pos.ordinal()];
  }

  /** Whether case, number and gender each agree, clash or do not apply: under AGREEMENTS. */
  int agreement(Tag next) {
    return compare(grammaticalCase, next.grammaticalCase) * 9
        + compare(number, next.number) * 3
        + compare(gender, next.gender);
  }

  /** In how many of case, number, gender and role two tags contradict each other. */
  int clashes(Tag other) {
    return compare(grammaticalCase, other.grammaticalCase) / 2
        + compare(number, other.number) / 2
        + compare(gender, other.gender) / 2
        + compare(role, other.role) / 2;
  }

  private static int compare(int one, int other) {
    return one == 0 || other == 0 ? 0 : one == other ? 1 : 2;
  }

  /** One more than the index of the first value that is present; 0 for none. */
  private int value(String name, String[] values) {
    for (int i = 0; i < values.length; i++) {
      if (features.contains(name + values[i])) {
        return i + 1;
      }
    }
    return 0;
  }
}
