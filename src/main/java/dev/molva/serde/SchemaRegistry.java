package dev.molva.serde;

import java.util.Optional;
import java.util.UUID;
import org.apache.avro.Schema;

/**
 * The registry calls that Molva needs. Thread-safe. An outage is a Kafka {@code RetriableException}
 * and a refusal a {@code SetupException}.
 */
public interface SchemaRegistry {
  /** The schema's id under the subject, registering it there if that is allowed. */
  int idOf(String subject, Schema schema);

  Optional<String> schema(int id);

  Optional<String> schema(UUID guid);
}
