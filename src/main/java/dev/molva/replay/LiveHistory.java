package dev.molva.replay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molva.serde.Origin;
import dev.molva.serde.Values;
import dev.molva.stream.InputDecoder;
import dev.molva.stream.RecordTime;
import dev.molva.stream.StreamSettings;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** What the live service made of its inputs, as far as its output topics still tell. */
final class LiveHistory implements AutoCloseable {
  private static final String STEP = "Reading the live results";

  record Scored(Result result, long writtenAtMs) {}

  private final StreamSettings live;
  private final Values values;
  private final Progress progress;
  private final Pass scored;
  private final Scratch.Table<Scored> winners;
  private final Scratch.Table<Long> replacedTimes;
  private final Scratch.Table<Long> rejectedTimes;
  private long latestRevision;
  private Values.@Nullable Format format;

  LiveHistory(StreamSettings live, Values values, Scratch scratch, Progress progress) {
    this.live = live;
    this.values = values;
    this.progress = progress;
    winners = scratch.table(Scored.class);
    replacedTimes = scratch.table(Long.class);
    rejectedTimes = scratch.table(Long.class);
    scored = new Pass(live.kafka(), List.of(live.topics().scored()), progress);
  }

  /** Reads the scored events that have come since the last call. */
  void catchUp() {
    scored.readAll(
        STEP,
        record -> {
          Result result = Result.of(read(record));
          String key = new String(record.key(), StandardCharsets.UTF_8);
          if (winner(key).map(result::beats).orElse(true)) {
            winners.put(key, new Scored(result, record.timestamp()));
          }
          latestRevision = Math.max(latestRevision, result.rank().revision());
          format = record.value()[0] == '{' ? Values.Format.JSON : Values.Format.AVRO;
        });
  }

  /** Only those from before the replay began, so that it chooses alike whenever it is resumed. */
  void readRejections(Plan plan) {
    try (Pass rejected = new Pass(live.kafka(), List.of(live.topics().rejected()), progress)) {
      rejected.readUntil(
          STEP,
          plan::end,
          record -> {
            Origin origin = origin(read(record));
            rejectedTimes.put(InputDecoder.place(origin), origin.timestampMs());
          });
    }
  }

  private JsonNode read(ConsumerRecord<byte[], byte[]> record) {
    RecordTime.stated(record.headers())
        .ifPresent(origin -> replacedTimes.put(InputDecoder.place(origin), origin.timestampMs()));
    return values.read(record.topic(), record.headers(), record.value());
  }

  static Origin origin(JsonNode rejection) {
    return new Origin(
        rejection.path("topic").asText(),
        rejection.path("partition").asInt(),
        rejection.path("offset").asLong(),
        Result.timeMs(rejection, "timestamp"));
  }

  /** An input record's origin with the time that it was given live. Empty if it was rejected. */
  Optional<Origin> accepted(ConsumerRecord<?, ?> input, long clockMs) {
    Origin own = new Origin(input.topic(), input.partition(), input.offset(), input.timestamp());
    String place = InputDecoder.place(own);
    Long replaced = replacedTimes.get(place);
    Long timeMs = replaced != null ? replaced : RecordTime.of(input.timestamp(), clockMs);
    // The time tells a rejection apart from one in an earlier topic of the same name.
    return timeMs.equals(rejectedTimes.get(place))
        ? Optional.empty()
        : Optional.of(new Origin(own.topic(), own.partition(), own.offset(), timeMs));
  }

  Optional<Result> winner(String key) {
    return Optional.ofNullable(winners.get(key)).map(Scored::result);
  }

  void forEachWinner(BiConsumer<String, Scored> each) {
    winners.forEach(each);
  }

  long latestRevision() {
    return latestRevision;
  }

  /** Of the last scored event, if there is one. */
  Optional<Values.Format> format() {
    return Optional.ofNullable(format);
  }

  @Override
  public void close() {
    scored.close();
  }
}
