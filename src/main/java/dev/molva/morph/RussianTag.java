package dev.molva.morph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * A tag of the Russian dictionary in UD's terms.
 *
 * @param group the dictionary's word class, such as NN, Fam, Short or PRDC
 * @param tags those that keep the dictionary's lemma
 * @param others those of the second part of speech that UD may see in such a word: a name in a
 *     noun, an adjective in a participle, an adverb in a short or comparative adjective
 */
record RussianTag(String group, List<Tag> tags, List<Tag> others) {
  private static final Map<String, RussianTag> ALL = new ConcurrentHashMap<>();
  private static final List<String> SUBGROUPS =
      List.of("Name", "Fam", "Patr", "Short", "Comp", "Sup", "MPR");
  private static final List<String> CASES = List.of("Nom", "Gen", "Dat", "Acc", "Ins", "Loc");
  private static final Map<String, String> FEATURES =
      Arrays.stream(
              """
              Nom Case=Nom, Z Case=Nom, R Case=Gen, 2R Case=Gen, D Case=Dat, V Case=Acc, \
              T Case=Ins, P Case=Loc, 2P Case=Loc, Sin Number=Sing, PL Number=Plur, \
              Masc Gender=Masc, Fem Gender=Fem, Neut Gender=Neut, \
              Anim Animacy=Anim, Inanim Animacy=Inan, Name Animacy=Anim, Fam Animacy=Anim, \
              Patr Animacy=Anim, P1 Person=1, P2 Person=2, P3 Person=3, \
              Past Tense=Past, Real Tense=Pres, Fut Tense=Fut, IMP Mood=Imp, \
              IMPFV Aspect=Imp, PFV Aspect=Perf, TRANS Subcat=Tran, DST Voice=Act, STR Voice=Pass, \
              Posit Degree=Pos, Short Degree=Pos|Variant=Short, Comp Degree=Cmp, Sup Degree=Sup, \
              INF VerbForm=Inf, PT VerbForm=Part, PT_Short VerbForm=Part|Variant=Short, \
              DPT VerbForm=Conv, ABR Abbr=Yes, Ord NumType=Ord, ADV Degree=Pos\
              """
                  .split(", "))
          .map(pair -> pair.split(" "))
          .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));

  static RussianTag of(String dictionaryTag) {
    RussianTag known = ALL.get(dictionaryTag);
    return known != null ? known : ALL.computeIfAbsent(dictionaryTag, RussianTag::convert);
  }

  boolean isName() {
    return group.equals("Name") || group.equals("Fam") || group.equals("Patr");
  }

  private static RussianTag convert(String dictionaryTag) {
    List<String> parts = List.of(dictionaryTag.strip().split(":"));
    String group = parts.stream().filter(SUBGROUPS::contains).findFirst().orElse(parts.get(0));
    String features =
        parts.stream()
            .filter(FEATURES::containsKey)
            .map(FEATURES::get)
            .collect(Collectors.joining("|"));
    if (features.contains("Gender") && !features.contains("Number")) {
      features += "|Number=Sing";
    }
    if (group.equals("VB") && !parts.contains("INF")) {
      features += parts.contains("IMP") ? "|VerbForm=Fin" : "|VerbForm=Fin|Mood=Ind";
    }
    String asAdjective = features.replaceAll("(Aspect|Tense|Voice|VerbForm|Subcat)=\\w+", "");
    return new RussianTag(
        group,
        switch (group) {
          case "NN" -> declined(Pos.NOUN, features);
          case "Name", "Fam", "Patr" -> declined(Pos.PROPN, features);
          case "ABR" -> tags(features, Pos.NOUN, Pos.PROPN);
          case "ADJ", "Short", "Comp", "Sup", "Ord" -> tags(features, Pos.ADJ);
          case "MPR" -> tags(features, Pos.DET);
          case "PNN" -> declined(Pos.PRON, features);
          case "VB", "PT", "PT_Short", "DPT" -> tags(features, Pos.VERB);
          case "Num", "NumC" -> tags(features, Pos.NUM);
          case "PREP" -> tags("", Pos.ADP);
          case "CONJ" -> tags("", Pos.CCONJ, Pos.SCONJ);
          case "PARTICLE" -> tags("", Pos.PART);
          case "INTERJECTION" -> tags("", Pos.INTJ);
          case "PRDC" -> List.of(Tag.of(Pos.ADV, "Degree=Pos"), Tag.of(Pos.VERB));
          default -> tags("Degree=Pos", Pos.ADV);
        },
        switch (group) {
          case "NN" -> declined(Pos.PROPN, features);
          case "VB", "DPT" -> tags(features, Pos.AUX);
          case "PT", "PT_Short" -> tags(asAdjective + "|Degree=Pos", Pos.ADJ);
          case "Short" -> parts.contains("Neut") ? tags("Degree=Pos", Pos.ADV) : List.of();
          case "Comp" -> tags(features, Pos.ADV);
          default -> List.of();
        });
  }

  /** The dictionary gives no case for a word that has one form for all. */
  private static List<Tag> declined(Pos pos, String features) {
    if (features.contains("Case")) {
      return tags(features, pos);
    }
    return CASES.stream().map(name -> Tag.of(pos, features + "|Case=" + name)).toList();
  }

  private static List<Tag> tags(String features, Pos... parts) {
    List<Tag> tags = new ArrayList<>();
    for (Pos pos : parts) {
      tags.add(Tag.of(pos, features));
    }
    return tags;
  }
}
