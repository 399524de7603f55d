package dev.molva.morph;

import dev.molva.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Readings that are written out in a resource, where a dictionary falls short. */
final class ListedWords {
  private final Map<String, List<Reading>> byForm = new HashMap<>();

  ListedWords(String resource) {
    for (String line : Resources.read("dev/molva/morph/" + resource).lines().toList()) {
      if (line.startsWith("#")) {
        continue;
      }
      String[] columns = line.split("\t", -1);
      for (String form : columns[0].split(" ", -1)) {
        Readings readings = new Readings();
        for (String pos : columns[2].split(" ", -1)) {
          readings.add(columns[1].equals("=") ? form : columns[1], "listed", Pos.valueOf(pos));
        }
        byForm.put(form, readings.list());
      }
    }
  }

  /** Returns whether the word is listed. */
  boolean addTo(Readings readings, String word) {
    List<Reading> listed = byForm.getOrDefault(word, List.of());
    readings.addAll(listed);
    return !listed.isEmpty();
  }
}
