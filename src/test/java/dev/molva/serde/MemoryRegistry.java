package dev.molva.serde;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.avro.Schema;

/** Ids count from 1, and a GUID holds its schema's id in the lower half. */
public final class MemoryRegistry implements SchemaRegistry {
  private final List<String> schemas = new CopyOnWriteArrayList<>();

  @Override
  public synchronized int idOf(String subject, Schema schema) {
    schemas.add(schema.toString());
    return schemas.size();
  }

  @Override
  public Optional<String> schema(int id) {
    return id < 1 || id > schemas.size() ? Optional.empty() : Optional.of(schemas.get(id - 1));
  }

  @Override
  public Optional<String> schema(UUID guid) {
    return schema((int) guid.getLeastSignificantBits());
  }
}
