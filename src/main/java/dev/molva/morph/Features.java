package dev.molva.morph;

/**
 * What the tagger looks at, for training and serving alike: any change here calls for retraining.
 *
 * <p>A feature is a hash. A row is a feature with one weight for each of {@link Tag#labels}.
 */
@SuppressWarnings("EnumOrdinal") // The weights are trained for these numbers.
final class Features {
  static final long CLASSES = (1L << Tag.CLASS_LABELS) - 1;

  private static final long NOMINATIVE = 1L << Tag.CLASS_LABELS;
  private static final long CASES = 0x3FL << Tag.CLASS_LABELS;
  private static final long PREPOSITION = Tag.of(Pos.ADP).labels;
  private static final long MODIFIER =
      Tag.of(Pos.ADJ).labels | Tag.of(Pos.DET).labels | Tag.of(Pos.NUM).labels;
  private static final long VERB = Tag.of(Pos.VERB).labels;
  private static final long FINITE = Tag.of(Pos.VERB, "VerbForm=Fin").labels & ~VERB;
  private static final long INFINITIVE = Tag.of(Pos.VERB, "VerbForm=Inf").labels & ~VERB;
  private static final long AUXILIARY = Tag.of(Pos.AUX).labels;

  /** How many tokens a search for a verb or a preposition passes. */
  private static final int REACH = 5;

  /** The bits of {@link #clause} that stand for verbs. */
  private static final int VERBS = 7;

  private Features() {}

  /** The rows of a word by itself. */
  static int[] ofForm(Form form) {
    int shape = form.shape.ordinal();
    return numbered(
        0,
        form.word,
        form.ending,
        ending(form.spelling, 3),
        ending(form.spelling, 4),
        mix(form.classes, shape),
        mix(shape, Math.min(form.spelling.length(), 6)),
        mix(form.word, shape));
  }

  /** The single features of one reading. */
  static int[] ofReading(Form form, Reading reading) {
    int commonest = 0;
    for (Reading other : form.readings) {
      commonest = Math.max(commonest, Usage.frequency(other.usage()));
    }
    int frequency = Usage.frequency(reading.usage());
    int lemma = reading.lemma().hashCode();
    int pos = reading.tag().pos.ordinal();
    int kind = reading.tag().kind;
    int shape = form.shape.ordinal();
    int same = reading.lemma().equals(form.spelling) ? 1 : 0;
    return numbered(
        100,
        lemma,
        mix(lemma, pos),
        mix(lemma, form.word, reading.tag().hash),
        reading.tag().hash,
        mix(reading.origin(), pos),
        mix(reading.origin(), pos, shape),
        mix(reading.origin(), pos, form.classes),
        commonest - frequency,
        mix((commonest - frequency + 2) / 3, kind),
        mix((frequency + 2) / 3 * 2 + reading.usage() % 2, pos, shape),
        mix(ending(reading.lemma(), 3), kind, same),
        mix(ending(reading.lemma(), 2), form.ending, pos),
        mix(same, pos, shape));
  }

  /** The rows that tell word classes apart, for the token at {@code at}. */
  static int[] ofClassContext(Form[] sentence, int at) {
    Form self = sentence[at];
    Form before = get(sentence, at - 1);
    Form after = get(sentence, at + 1);
    Form farBefore = get(sentence, at - 2);
    Form farAfter = get(sentence, at + 2);
    int left = clause(sentence, at, -1);
    int right = clause(sentence, at, 1);
    int governed = (head(sentence, at).labels & PREPOSITION) != 0 ? 1 : 0;
    int agrees = (cases(self) & cases(before)) != 0 ? 1 : 0;
    return numbered(
        200,
        before.word,
        after.word,
        before.classes,
        after.classes,
        mix(after.classes, farAfter.classes),
        mix(before.classes, farBefore.classes),
        after.ending,
        mix(self.word, before.word),
        mix(self.word, after.word),
        mix(self.word, before.classes),
        mix(self.word, after.classes),
        mix(self.word, after.word, farAfter.word),
        mix(self.word, left),
        mix(self.word, right),
        mix(self.classes, before.word),
        mix(self.classes, after.word),
        mix(self.classes, before.classes, after.classes),
        mix(left, right),
        mix(governed, agrees, (before.labels & MODIFIER) != 0 ? 1 : 0),
        left & VERBS,
        right & VERBS,
        isFiniteVerb(before) || isFiniteVerb(after) ? 1 : 0,
        mix(self.classes, isFiniteVerb(after) ? 1 : 0),
        mix(self.classes, left, right),
        mix(self.shape.ordinal(), before.shape.ordinal(), after.shape.ordinal()),
        mix(self.shape.ordinal(), before.word),
        mix(self.shape.ordinal(), self.classes, before.shape.ordinal()),
        mix(self.shape.ordinal(), farBefore.shape.ordinal(), farAfter.shape.ordinal()),
        mix(self.word, sentence[sentence.length - 1].word));
  }

  /** The rows that tell case, number and the like apart. */
  static int[] ofGrammarContext(Form[] sentence, int at) {
    Form before = get(sentence, at - 1);
    Form after = get(sentence, at + 1);
    Form head = head(sentence, at);
    return numbered(
        300,
        before.word,
        after.word,
        (head.labels & PREPOSITION) != 0 ? head.word : head.classes,
        mix(before.ending, before.classes),
        mix(after.classes, cases(after)),
        mix(cases(sentence[at]), before.classes, cases(get(sentence, at - 2))),
        mix(clause(sentence, at, -1), clause(sentence, at, 1)));
  }

  /** The nearest word before a token that cannot be one of its modifiers. */
  private static Form head(Form[] sentence, int at) {
    int head = at - 1;
    while (head > at - REACH && (get(sentence, head).labels & MODIFIER) != 0) {
      head--;
    }
    return get(sentence, head);
  }

  /** Which kinds of verb, and whether a subject, may be on one side before any punctuation. */
  private static int clause(Form[] sentence, int at, int step) {
    int found = 0;
    for (int i = 1; i <= REACH && get(sentence, at + i * step).shape.isWord(); i++) {
      long labels = sentence[at + i * step].labels;
      if ((labels & AUXILIARY) != 0) {
        found |= 1;
      } else if ((labels & (FINITE | INFINITIVE)) != 0) {
        found |= (labels & FINITE) != 0 ? 2 : 4;
      } else {
        found |= (labels & NOMINATIVE) != 0 ? 24 : 16;
      }
    }
    return found;
  }

  /** Keeps equal values of different features apart. */
  private static int[] numbered(int first, int... values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = mix(first + i, values[i]);
    }
    return values;
  }

  private static boolean isFiniteVerb(Form form) {
    return form.classes == (VERB | FINITE);
  }

  private static int cases(Form form) {
    return (int) ((form.labels & CASES) >>> Tag.CLASS_LABELS);
  }

  private static Form get(Form[] sentence, int at) {
    return at < 0 || at >= sentence.length ? Form.EDGE : sentence[at];
  }

  static int ending(String word, int length) {
    int hash = 0;
    for (int i = Math.max(0, word.length() - length); i < word.length(); i++) {
      hash = hash * 1201 + word.charAt(i);
    }
    return hash;
  }

  static int mix(int one, int two) {
    int hash = (one * 0x85EBCA6B + two) * 0x9E3779B1;
    return hash ^ (hash >>> 15);
  }

  private static int mix(int one, int two, int three) {
    return mix(mix(one, two), three);
  }
}
