package dev.molva.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molva.serde.Json;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** Gives an index the records of one partition, as a follower does. */
final class Feeder {
  static final String TOPIC_ID = "topic-1";

  private final Index index;
  private long offset;

  Feeder(Index index) {
    this.index = index;
  }

  static ObjectNode json(String text) {
    return (ObjectNode) Json.parse(text.getBytes(UTF_8));
  }

  Feeder add(String key, JsonNode event) {
    return add(key, event, 0);
  }

  Feeder add(String key, JsonNode event, long timeMs) {
    ConsumerRecord<byte[], byte[]> record =
        new ConsumerRecord<>(
            "topic",
            0,
            offset++,
            timeMs,
            TimestampType.CREATE_TIME,
            0,
            0,
            key.getBytes(UTF_8),
            new byte[0],
            new RecordHeaders(),
            Optional.empty());
    if (index.wants(record)) {
      index.add(record, event);
    }
    return this;
  }

  void commit() {
    index.commit(TOPIC_ID, Map.of(0, offset));
  }
}
