package dev.molva.stream;

import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import dev.molva.scoring.Post;
import dev.molva.scoring.ScoredPost;
import dev.molva.scoring.Scorer;
import dev.molva.serde.AvroSerde;
import dev.molva.serde.Events;
import dev.molva.serde.Origin;
import dev.molva.serde.Values;
import dev.molva.serde.WindowEvents;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns an input record into its output, off the stream threads. Bad data becomes a rejection, an
 * outage of the registry or the model is retried, and anything else fails the result and so stops
 * the stream.
 */
final class Work {
  private static final Logger LOG = LoggerFactory.getLogger(Work.class);

  /** Under Kafka's default limit of 1 MiB, with room for the key and the framing. */
  private static final int LARGEST_OUTPUT_BYTES = 1000 * 1024;

  private static final int LARGEST_KEY_OR_HEADERS_BYTES = 64 * 1024;

  /** Past this, a restart is the likelier cure. */
  private static final Duration LONGEST_MODEL_OUTAGE = Duration.ofSeconds(15);

  private final Scorer scorer;
  private final Retries retries;
  private final Allowance allowance;
  private final Cadence cadence;
  private final Values values;
  private final InputDecoder decoder;
  private final @Nullable Rerun rerun;
  private final Horizon horizon;
  private final String scoredTopic;
  private final String rejectedTopic;
  private final MeterRegistry meters;
  private final Counter scoredCount;
  private final Counter registryRetries;

  Work(Scorer scorer, Values values, StreamSettings settings, MeterRegistry meters) {
    this(scorer, values, settings, meters, null);
  }

  /** Registers the output schemas, so that writing never waits for the registry afterwards. */
  Work(
      Scorer scorer,
      Values values,
      StreamSettings settings,
      MeterRegistry meters,
      @Nullable Rerun rerun) {
    Topics topics = settings.topics();
    this.scorer = scorer;
    this.values = values;
    this.rerun = rerun;
    this.meters = meters;
    allowance = new Allowance(settings.mostPending());
    cadence = new Cadence(!settings.kafka().containsKey(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG));
    meters.gauge("molva.intake.paused", allowance, inFlight -> inFlight.isStalled() ? 1 : 0);
    retries = new Retries(scorer, LONGEST_MODEL_OUTAGE, meters);
    decoder = rerun == null ? new InputDecoder(values, topics, settings.zone()) : rerun.decoder();
    horizon = settings.horizon();
    scoredTopic = topics.scored();
    rejectedTopic = topics.rejected();
    scoredCount = meters.counter("molva.records.scored");
    registryRetries = meters.counter("molva.registry.retries");
    Arrays.stream(Code.values()).forEach(this::rejectedCount);

    Instant time = Instant.EPOCH;
    Post post = Post.deletion("", "", time, time);
    BadRecordException fault = new BadRecordException(Code.INVALID, "");
    values.write(scoredTopic, Events.scored(new ScoredPost(post, null)));
    values.write(rejectedTopic, Events.rejected(new Origin("", 0, 0, 0), null, fault));
    values.write(topics.brandSentiment(), WindowEvents.blank());
  }

  Allowance allowance() {
    return allowance;
  }

  Cadence cadence() {
    return cadence;
  }

  /** The record as it is to be scored, unless this is a replay that leaves it out. */
  Optional<Input> select(Input input) {
    return rerun == null
        ? Optional.of(input)
        : rerun.selection().apply(input.origin()).map(input::from);
  }

  /** The rejection for a record that is too large to be stored while it waits, if it is one. */
  Optional<Output> refuse(Input input) {
    if (input.sizeBytes() <= Values.LARGEST_RECORD_BYTES
        && input.headerBytes() <= LARGEST_KEY_OR_HEADERS_BYTES) {
      return Optional.empty();
    }
    String reason =
        "the record is over %d bytes, or its headers over %d"
            .formatted(Values.LARGEST_RECORD_BYTES, LARGEST_KEY_OR_HEADERS_BYTES);
    return Optional.of(rejected(input, new BadRecordException(Code.TOO_LARGE, reason)));
  }

  /** {@code abandoned} turns true once nobody waits for the result. */
  CompletableFuture<Output> start(Input input, BooleanSupplier abandoned) {
    AtomicReference<Post> decoded = new AtomicReference<>();
    return scorer
        .score(
            () -> {
              Post post = decodePatiently(input, abandoned);
              horizon.admit(post, Instant.now());
              decoded.set(post);
              return post;
            })
        .exceptionallyCompose(
            failure -> {
              Post post = decoded.get();
              return post == null || failure.getCause() instanceof BadRecordException
                  ? CompletableFuture.failedFuture(failure)
                  : retries.score(post, abandoned);
            })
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
    for (Backoff backoff = new Backoff(); !abandoned.getAsBoolean(); backoff.sleep()) {
      try {
        return decoder.read(input.origin(), input.headers(), input.value()).post();
      } catch (RetriableException e) {
        LOG.warn("{}. Trying again in {} ms", e.getMessage(), backoff.nextMs());
        registryRetries.increment();
      }
    }
    throw new CancellationException();
  }

  private Output accepted(Input input, ScoredPost scored) {
    byte[] value = values.write(scoredTopic, Events.scored(scored));
    if (value.length + input.headerBytes() > LARGEST_OUTPUT_BYTES) {
      throw new BadRecordException(
          Code.TOO_LARGE, "its scored event would be over " + LARGEST_OUTPUT_BYTES + " bytes");
    }
    scoredCount.increment();
    Version version = Version.of(scored);
    Headers headers = carriedHeaders(input);
    if (rerun != null) {
      headers.add(Rerun.LEDGER_HEADER, Version.SERDE.serializer().serialize(scoredTopic, version));
    }
    byte[] key = scored.post().key().getBytes(StandardCharsets.UTF_8);
    return new Output(key, value, headers, version);
  }

  private Output rejected(Input input, BadRecordException cause) {
    rejectedCount(cause.code()).increment();
    byte[] key = input.key();
    return new Output(
        key == null ? null : Arrays.copyOf(key, Math.min(key.length, LARGEST_KEY_OR_HEADERS_BYTES)),
        values.write(rejectedTopic, Events.rejected(input.origin(), input.value(), cause)),
        carriedHeaders(input),
        null);
  }

  private Counter rejectedCount(Code code) {
    return meters.counter("molva.records.rejected", "code", code.key());
  }

  /** An input's schema id would make consumers decode our output with the input's schema. */
  private static Headers carriedHeaders(Input input) {
    Headers headers = new RecordHeaders();
    if (input.headerBytes() <= LARGEST_KEY_OR_HEADERS_BYTES) {
      input.headers().forEach(headers::add);
      headers.remove(AvroSerde.VALUE_SCHEMA_HEADER).remove(AvroSerde.KEY_SCHEMA_HEADER);
      RecordTime.state(headers, input.origin());
    }
    return headers;
  }
}
