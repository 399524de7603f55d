package dev.molva.alert;

import dev.molva.serde.Events;
import java.time.Instant;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** A spike with what it is about. The fields are described in {@code schemas/Alert.avsc}. */
public record Alert(String brand, Spike spike, List<String> topics, List<Example> examples) {
  /** For registering the schema. */
  public static final Alert BLANK =
      new Alert("", new Spike(Instant.EPOCH, Instant.EPOCH, 0, 0), List.of(), List.of());

  private static final Schema SCHEMA = Events.schema("Alert");
  private static final Schema EXAMPLE = SCHEMA.getField("examples").schema().getElementType();

  public record Example(String key, String text) {
    private GenericRecord event() {
      GenericRecord example = new GenericData.Record(EXAMPLE);
      example.put("key", key);
      example.put("text", text);
      return example;
    }
  }

  public GenericRecord event() {
    GenericRecord event = new GenericData.Record(SCHEMA);
    event.put("brand", brand);
    event.put("start", spike.start().toEpochMilli());
    event.put("end", spike.end().toEpochMilli());
    event.put("negative", spike.negative());
    event.put("expected", Math.round(spike.expected() * 100) / 100.0);
    event.put("topics", topics);
    event.put("examples", examples.stream().map(Example::event).toList());
    return event;
  }
}
