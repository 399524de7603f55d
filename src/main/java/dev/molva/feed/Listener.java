package dev.molva.feed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.BadRecordException;
import org.jspecify.annotations.Nullable;

/** Hears of a file's records, in order, as they are read. */
public interface Listener {
  /**
   * One that should be a post.
   *
   * @param defaultId the same each time that this file is read, and for no other record
   * @param source set if the record's id means nothing outside this file
   * @throws BadRecordException to have the record reported as a {@link #fault}
   */
  void record(JsonNode record, String defaultId, @Nullable String source);

  /** {@code place} is the file's name and the line's number. */
  void fault(String place, BadRecordException cause);

  /** Something that was assumed about the file, and how to say otherwise. */
  void note(String message);
}
