package dev.molva.morph;

import dev.molva.text.Letters;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The readings of a word in an English text. An unknown word is its own lemma. */
final class EnglishWords implements Readings.Source {
  private static final Set<String> AUXILIARIES = Set.of("be", "have", "do");
  private static final Set<String> PRONOUNS =
      Set.of("i", "you", "he", "she", "it", "we", "they", "that", "there", "here", "what", "who");

  private final Automaton dictionary = new Automaton("en/english.dict", StandardCharsets.US_ASCII);
  private final Usage usage = new Usage("en/hunspell/en_US.dict", StandardCharsets.US_ASCII);
  private final ListedWords listed = new ListedWords("english.tsv");
  private final Map<Integer, List<Inflection>> paradigms = new ConcurrentHashMap<>();
  private final Map<String, List<Tag>> tags = new ConcurrentHashMap<>();

  @Override
  public void propose(String word, Shape shape, Readings readings) {
    if (listed.addTo(readings, word)) {
      readings.markKnown();
      return;
    }
    int apostrophe = word.lastIndexOf('\'');
    if (word.endsWith("n't")) {
      readings.add(word, "negated", Pos.AUX);
    } else if (apostrophe > 0
        && word.endsWith("'s")
        && !PRONOUNS.contains(word.substring(0, apostrophe))) {
      readings.add(word.substring(0, apostrophe), "possessive", Pos.NOUN, Pos.PROPN);
    } else if (apostrophe > 0 && PRONOUNS.contains(word.substring(0, apostrophe))) {
      readings.add(word, "contracted", Pos.PRON);
    } else if (word.chars().allMatch(Character::isDigit)) {
      readings.add(word, "digits", Pos.NUM);
    } else {
      lookUp(word, shape, readings);
    }
  }

  private void lookUp(String word, Shape shape, Readings readings) {
    String form = word;
    if (!inflections(word).isEmpty()) {
      readings.markKnown();
    } else if (Letters.isStretched(word)) {
      String doubled = Letters.squeeze(word, 2);
      form = inflections(doubled).isEmpty() ? Letters.squeeze(word, 1) : doubled;
    }
    for (Inflection inflection : inflections(form)) {
      String lemma = inflection.lemma(form).toLowerCase(Locale.ROOT);
      for (String penn : inflection.tags()) {
        for (Tag tag : tags.computeIfAbsent(penn, EnglishWords::convert)) {
          readings.add(lemma, tag, penn.hashCode(), evidence(lemma, tag.pos));
          if (tag.pos == Pos.VERB && AUXILIARIES.contains(lemma)) {
            readings.add(lemma, Tag.of(Pos.AUX, tag.features), penn.hashCode(), Usage.UNKNOWN);
          }
        }
      }
    }
    if (readings.list().isEmpty()) {
      readings.add(word, "unknown", Pos.NOUN, Pos.PROPN, Pos.ADJ, Pos.VERB, Pos.ADV, Pos.INTJ);
    } else if (shape.mayBeName()) {
      readings.add(word, "name", Pos.PROPN);
    }
  }

  /**
   * The dictionary lists nearly every word as noun, verb and adjective. How common "teaming",
   * "teams" and "teamly" are tells which of them "team" mostly is.
   */
  private int evidence(String lemma, Pos pos) {
    String stem = lemma.substring(0, lemma.length() - 1);
    char last = lemma.charAt(stem.length());
    List<String> forms =
        switch (pos) {
          case VERB -> List.of((last == 'e' ? stem : lemma) + "ing", lemma + last + "ing");
          case NOUN -> List.of(last == 'y' ? stem + "ies" : lemma + "es", lemma + "s");
          case ADJ ->
              List.of(
                  last == 'y' ? stem + "ily" : lemma + "ly",
                  last == 'e' ? stem + "y" : lemma + "est",
                  lemma + "ness");
          default -> List.of();
        };
    int most = Usage.UNKNOWN;
    for (String form : forms) {
      most = Math.max(most, usage.of(form, false));
    }
    return most;
  }

  List<Inflection> inflections(String word) {
    int node = dictionary.find(word);
    return node == Automaton.ABSENT
        ? List.of()
        : paradigms.computeIfAbsent(node, dictionary::inflections);
  }

  /** From a Penn Treebank tag, which LanguageTool refines after ":" or "_". */
  private static List<Tag> convert(String penn) {
    return switch (penn.replaceFirst("[:_].*", "")) {
      case "NN" -> List.of(Tag.of(Pos.NOUN, "Number=Sing"));
      case "NNS" -> List.of(Tag.of(Pos.NOUN, "Number=Plur"));
      case "NNP", "NNPS" -> List.of(Tag.of(Pos.PROPN));
      case "JJ" -> List.of(Tag.of(Pos.ADJ, "Degree=Pos"));
      case "JJR" -> List.of(Tag.of(Pos.ADJ, "Degree=Cmp"));
      case "JJS" -> List.of(Tag.of(Pos.ADJ, "Degree=Sup"));
      case "RB", "RBR", "RBS", "WRB" -> List.of(Tag.of(Pos.ADV));
      case "VB" -> List.of(Tag.of(Pos.VERB, "VerbForm=Inf"));
      case "VBP" -> List.of(Tag.of(Pos.VERB, "Tense=Pres|VerbForm=Fin"));
      case "VBZ" -> List.of(Tag.of(Pos.VERB, "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin"));
      case "VBD" -> List.of(Tag.of(Pos.VERB, "Tense=Past|VerbForm=Fin"));
      case "VBG" -> List.of(Tag.of(Pos.VERB, "Tense=Pres|VerbForm=Part"));
      case "VBN" -> List.of(Tag.of(Pos.VERB, "Tense=Past|VerbForm=Part"));
      case "MD" -> List.of(Tag.of(Pos.AUX, "VerbForm=Fin"));
      case "IN" -> List.of(Tag.of(Pos.ADP), Tag.of(Pos.SCONJ));
      case "RP" -> List.of(Tag.of(Pos.ADP));
      case "TO", "POS" -> List.of(Tag.of(Pos.PART));
      case "CC" -> List.of(Tag.of(Pos.CCONJ));
      case "CD" -> List.of(Tag.of(Pos.NUM));
      case "DT", "PDT", "WDT" -> List.of(Tag.of(Pos.DET), Tag.of(Pos.PRON));
      case "PRP", "WP", "EX" -> List.of(Tag.of(Pos.PRON));
      case "PRP$", "WP$" -> List.of(Tag.of(Pos.PRON, "Poss=Yes"));
      case "UH" -> List.of(Tag.of(Pos.INTJ));
      default -> List.of(Tag.of(Pos.X));
    };
  }
}
