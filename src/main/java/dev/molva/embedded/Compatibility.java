package dev.molva.embedded;

import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/** Confluent's levels of compatibility between a subject's new schema and its earlier ones. */
public enum Compatibility {
  NONE(false, false),
  BACKWARD(true, false),
  FORWARD(false, true),
  FULL(true, true),
  BACKWARD_TRANSITIVE(true, false),
  FORWARD_TRANSITIVE(false, true),
  FULL_TRANSITIVE(true, true);

  private final boolean readsOldData;
  private final boolean isReadByOld;

  Compatibility(boolean readsOldData, boolean isReadByOld) {
    this.readsOldData = readsOldData;
    this.isReadByOld = isReadByOld;
  }

  /** Empty if the schema may follow the earlier ones, which come oldest first. */
  public List<String> faults(Schema schema, List<Schema> earlier) {
    List<String> faults = new ArrayList<>();
    int first = name().endsWith("_TRANSITIVE") ? 0 : Math.max(0, earlier.size() - 1);
    for (Schema old : earlier.subList(first, earlier.size())) {
      if (readsOldData) {
        faults.addAll(faults("reading old data", schema, old));
      }
      if (isReadByOld) {
        faults.addAll(faults("for old readers", old, schema));
      }
    }
    return faults;
  }

  private static List<String> faults(String when, Schema reader, Schema writer) {
    return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
        .getResult()
        .getIncompatibilities()
        .stream()
        .map(fault -> "%s: %s (%s)".formatted(when, fault.getType(), fault.getMessage()))
        .toList();
  }
}
