package dev.molva.morph;

import java.util.List;

/**
 * Turns what the Russian dictionary says of a form into the readings that UD's treebanks could give
 * it. They differ on which words are lemmas: to UD, "лучший", "Ивановна" and "честно" all are.
 */
final class RussianConventions {
  private final Usage usage;

  RussianConventions(Usage usage) {
    this.usage = usage;
  }

  /** {@code known} if the lemma is the dictionary's own, not one made up by analogy. */
  void add(
      String form,
      Inflection inflection,
      Shape shape,
      int source,
      boolean known,
      Readings readings) {
    String lemma = inflection.lemma(form);
    if (lemma.isEmpty()) {
      return;
    }
    List<String> tags = inflection.tags();
    boolean noun = tags.get(0).startsWith("NN") || tags.get(tags.size() - 1).startsWith("NN");
    int use = known ? usage.of(lemma, noun) : Usage.UNKNOWN;
    for (int i = 0; i < tags.size(); i++) {
      RussianTag tag = RussianTag.of(tags.get(i));
      int origin = Features.mix(source, tag.group().hashCode());
      String own = ownLemma(form, lemma, tag);
      add(own, tag.tags(), origin, use, readings);
      if (!own.equals(lemma) && !tag.isName()) {
        add(lemma, tag.tags(), origin + 1, use, readings);
      }
      addOthers(form, lemma, tag, shape, origin + 2, use, readings);
    }
  }

  private String ownLemma(String form, String lemma, RussianTag tag) {
    return switch (tag.group()) {
      case "Sup" -> form.contains("ш") ? upTo(form, "ш") + "ий" : lemma;
      case "Fam" -> isFeminine(tag) && !form.equals(lemma) ? feminine(lemma) : lemma;
      case "Patr" -> isFeminine(tag) ? upTo(form, "н") + "а" : upTo(form, "ч");
      case "Comp" ->
          lemma.startsWith("по") && lemma.length() > 2 && !usage.isListed(lemma)
              ? lemma.substring(2)
              : lemma;
      case "NN" -> spelledAs(form, lemma);
      default -> lemma;
    };
  }

  private void addOthers(
      String form, String lemma, RussianTag tag, Shape shape, int origin, int use, Readings out) {
    switch (tag.group()) {
      case "NN" -> {
        if (shape.mayBeName() || Usage.isName(use)) {
          add(lemma, tag.others(), origin, use, out);
        }
      }
      case "ABR" -> add(form, tag.tags(), origin, use, out);
      case "Short" -> add(form, tag.others(), origin, use, out);
      case "Comp" -> {
        String adverb = withoutEnding(lemma) + "о";
        if (usage.isListed(adverb)) {
          add(adverb, tag.others(), origin, use, out);
        }
        add(form, tag.others(), origin + 1, use, out);
      }
      case "PT", "PT_Short" -> add(participle(form, tag), tag.others(), origin, use, out);
      case "VB", "DPT" -> {
        if (lemma.equals("быть")) {
          add(lemma, tag.others(), origin, use, out);
        } else if (mayBePassive(lemma, tag.tags().get(0))) {
          String active = withoutEnding(lemma);
          Tag passive = Tag.of(Pos.VERB, tag.tags().get(0).features + "|Voice=Pass");
          out.add(active, passive, origin + 1, usage.of(active, false));
        }
      }
      default -> {}
    }
  }

  /** "Карты выпускаются банком" is a form of "выпускать". */
  private boolean mayBePassive(String lemma, Tag tag) {
    return lemma.endsWith("ся")
        && tag.features.contains("Aspect=Imp")
        && (tag.features.contains("Person=3") || tag.features.contains("Tense=Past"))
        && usage.isListed(withoutEnding(lemma));
  }

  /** The masculine nominative of a participle's full form. */
  private static String participle(String form, RussianTag tag) {
    boolean isShort = tag.group().equals("PT_Short");
    int end = form.length();
    if (form.endsWith("ся")) {
      end -= 2;
    }
    String suffix = form.substring(end);
    if (isShort) {
      end -= "аоы".indexOf(form.charAt(end - 1)) < 0 ? 0 : 1;
      return form.substring(0, end) + (form.charAt(end - 1) == 'н' ? "ный" : "ый");
    }
    end -= form.startsWith("го", end - 2) || "уи".indexOf(form.charAt(end - 1)) >= 0 ? 3 : 2;
    if (end < 1) {
      return form;
    }
    return form.substring(0, end) + ("шщ".indexOf(form.charAt(end - 1)) < 0 ? "ый" : "ий") + suffix;
  }

  /** "Вниманья" is a form of "вниманье", not of "внимание". */
  private static String spelledAs(String form, String lemma) {
    int at = lemma.length() - 2;
    boolean soft = lemma.endsWith("ие") && form.length() > at && form.charAt(at) == 'ь';
    return soft ? withoutEnding(lemma) + "ье" : lemma;
  }

  private static boolean isFeminine(RussianTag tag) {
    return tag.tags().get(0).features.contains("Fem");
  }

  private static String feminine(String surname) {
    if (surname.endsWith("й")) {
      return withoutEnding(surname) + "ая";
    }
    return surname.endsWith("в") || surname.endsWith("н") ? surname + "а" : surname;
  }

  private static String withoutEnding(String lemma) {
    return lemma.substring(0, Math.max(0, lemma.length() - 2));
  }

  private static String upTo(String form, String letter) {
    return form.contains(letter) ? form.substring(0, form.lastIndexOf(letter) + 1) : form;
  }

  private static void add(String lemma, List<Tag> tags, int origin, int use, Readings readings) {
    for (int i = 0; i < tags.size(); i++) {
      readings.add(lemma, tags.get(i), origin, use);
    }
  }
}
