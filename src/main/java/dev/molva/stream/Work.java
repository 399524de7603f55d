package dev.molva.stream;

import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.scoring.Post;
import dev.molva.scoring.ScoredPost;
import dev.molva.scoring.Scorer;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.Events;
import dev.molva.serde.Origin;
import dev.molva.serde.PostFile;
import dev.molva.serde.PostParser;
import dev.molva.serde.Values;
import dev.molva.serde.WindowEvents;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns an input record into its output, off the stream threads. Bad data becomes a rejection, an
 * outage is retried, and anything else fails the result and so stops the stream.
 */
final class Work {
  private static final Logger LOG = LoggerFactory.getLogger(Work.class);

  /** Under Kafka's default limit of 1 MiB, with room for the key and the framing. */
  private static final int LARGEST_OUTPUT_BYTES = 1000 * 1024;

  private static final int LARGEST_KEY_OR_HEADERS_BYTES = 64 * 1024;
  private static final long LONGEST_BACKOFF_MS = 5000;

  private final Scorer scorer;
  private final Values values;
  private final Topics topics;
  private final ZoneId zone;
  private final MeterRegistry meters;
  private final Counter scoredCount;

  /** Registers the output schemas, so that writing never waits for the registry afterwards. */
  Work(Scorer scorer, Values values, Topics topics, ZoneId zone, MeterRegistry meters) {
    this.scorer = scorer;
    this.values = values;
    this.topics = topics;
    this.zone = zone;
    this.meters = meters;
    scoredCount = meters.counter("molva.records.scored");
    Arrays.stream(Code.values()).forEach(this::rejectedCount);

    Instant time = Instant.EPOCH;
    Post post = Post.deletion("", "", time, time);
    BadRecordException fault = new BadRecordException(Code.INVALID, "");
    values.write(topics.scored(), Events.scored(new ScoredPost(post, null)));
    values.write(topics.rejected(), Events.rejected(new Origin("", 0, 0, 0), null, fault));
    values.write(topics.brandSentiment(), WindowEvents.blank());
  }

  /** The rejection for a record that is too large to be stored while it waits, if it is one. */
  Optional<Output> refuse(Input input) {
    if (input.sizeBytes() <= PostFile.LARGEST_RECORD_BYTES
        && input.headerBytes() <= LARGEST_KEY_OR_HEADERS_BYTES) {
      return Optional.empty();
    }
    String reason =
        "the record is over %d bytes, or its headers over %d"
            .formatted(PostFile.LARGEST_RECORD_BYTES, LARGEST_KEY_OR_HEADERS_BYTES);
    return Optional.of(rejected(input, new BadRecordException(Code.TOO_LARGE, reason)));
  }

  /** {@code abandoned} turns true once nobody waits for the result. */
  CompletableFuture<Output> start(Input input, BooleanSupplier abandoned) {
    return scorer
        .score(() -> decodePatiently(input, abandoned))
        .thenApply(scored -> accepted(input, scored))
        .exceptionally(
            failure -> {
              if (failure.getCause() instanceof BadRecordException bad) {
                return rejected(input, bad);
              }
              throw new CompletionException(failure.getCause());
            });
  }

  private Post decodePatiently(Input input, BooleanSupplier abandoned) {
    for (long waitMs = 100; !abandoned.getAsBoolean(); ) {
      try {
        return decode(input);
      } catch (RetriableException e) {
        LOG.warn("{}. Trying again in {} ms", e.getMessage(), waitMs);
        meters.counter("molva.registry.retries").increment();
      }
      try {
        Thread.sleep(waitMs);
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      }
      waitMs = Math.min(LONGEST_BACKOFF_MS, 2 * waitMs);
    }
    throw new CancellationException();
  }

  private Post decode(Input input) {
    Origin origin = input.origin();
    PostParser.Defaults defaults =
        new PostParser.Defaults(
            topics.defaultSource(origin.topic()),
            origin.topic() + ":" + origin.partition() + ":" + origin.offset(),
            Instant.ofEpochMilli(origin.timestampMs()),
            zone);
    return values.post(origin.topic(), input.headers(), input.value(), defaults);
  }

  private Output accepted(Input input, ScoredPost scored) {
    byte[] value = values.write(topics.scored(), Events.scored(scored));
    if (value.length + input.headerBytes() > LARGEST_OUTPUT_BYTES) {
      throw new BadRecordException(
          Code.TOO_LARGE, "its scored event would be over " + LARGEST_OUTPUT_BYTES + " bytes");
    }
    scoredCount.increment();
    byte[] key = scored.post().key().getBytes(StandardCharsets.UTF_8);
    return new Output(key, value, carriedHeaders(input), Version.of(scored));
  }

  private Output rejected(Input input, BadRecordException cause) {
    rejectedCount(cause.code()).increment();
    byte[] key = input.key();
    return new Output(
        key == null ? null : Arrays.copyOf(key, Math.min(key.length, LARGEST_KEY_OR_HEADERS_BYTES)),
        values.write(topics.rejected(), Events.rejected(input.origin(), input.value(), cause)),
        carriedHeaders(input),
        null);
  }

  private Counter rejectedCount(Code code) {
    return meters.counter("molva.records.rejected", "code", code.key());
  }

  /** An input's schema id would make consumers decode our output with the input's schema. */
  private static Headers carriedHeaders(Input input) {
    return input.headerBytes() > LARGEST_KEY_OR_HEADERS_BYTES
        ? new RecordHeaders()
        : new RecordHeaders(input.headers().toArray())
            .remove(AvroSerde.VALUE_SCHEMA_HEADER)
            .remove(AvroSerde.KEY_SCHEMA_HEADER);
  }
}
