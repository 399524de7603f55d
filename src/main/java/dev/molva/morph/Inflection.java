package dev.molva.morph;

import java.util.List;

/**
 * How a form leads to one lemma: cut so many letters, and append these.
 *
 * @param tags the dictionary's own tags for the form, such as {@code NN:Inanim:Masc:Sin:R}
 */
record Inflection(int cut, String append, List<String> tags) {
  boolean is(int otherCut, String otherAppend) {
    return cut == otherCut && append.equals(otherAppend);
  }

  String lemma(String form) {
    if (is(0, "")) {
      return form;
    }
    return form.substring(0, Math.max(0, form.length() - cut)).concat(append);
  }
}
