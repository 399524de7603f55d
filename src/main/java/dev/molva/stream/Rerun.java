package dev.molva.stream;

import dev.molva.serde.Origin;
import java.util.Optional;
import java.util.function.Function;

/**
 * Makes a stream a replay of another's inputs.
 *
 * @param selection empty for a record that is left out, and else its origin with the time that it
 *     had live. Called on the stream threads.
 */
public record Rerun(InputDecoder decoder, Function<Origin, Optional<Origin>> selection) {
  /** On each scored event of a replay: the ledger's record of it, for a promotion to send on. */
  static final String LEDGER_HEADER = "molva.ledger";
}
