package dev.molva.stream;

import dev.molva.SetupException;
import dev.molva.scoring.Scorer;
import dev.molva.serde.Values;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.kafka.KafkaStreamsMetrics;
import java.time.Duration;
import java.time.Instant;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.CloseOptions.GroupMembershipOperation;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KafkaStreams.State;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;

/** The running topology. Its topics must exist. */
public final class SentimentStream implements AutoCloseable {
  private static final int MOST_THREADS = 8;

  private final KafkaStreams streams;
  private final KafkaStreamsMetrics metrics;
  private final LostTransactions lostTransactions = new LostTransactions();
  private final CompletableFuture<Void> started = new CompletableFuture<>();
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  public SentimentStream(
      StreamSettings settings, Scorer scorer, Values values, MeterRegistry meters) {
    this(settings, new Work(scorer, values, settings, meters), values, meters);
  }

  /** A replay: the same topology, over some of the records of another's inputs. */
  public SentimentStream(
      StreamSettings settings, Scorer scorer, Rerun rerun, MeterRegistry meters) {
    this(
        settings,
        new Work(scorer, rerun.decoder().values(), settings, meters, rerun),
        rerun.decoder().values(),
        meters);
  }

  private SentimentStream(StreamSettings settings, Work work, Values values, MeterRegistry meters) {
    Properties properties = properties(settings);
    Topology topology = SentimentTopology.build(settings, work, values, meters);
    StaleMembership.endIfStoresAreNew(topology, new StreamsConfig(properties));
    streams =
        new KafkaStreams(
            topology,
            properties,
            new Clients(settings.topics().inputs(), work.allowance(), work.cadence()));
    streams.setUncaughtExceptionHandler(
        failure -> {
          if (lostTransactions.forgive(failure, Instant.now())) {
            return StreamThreadExceptionResponse.REPLACE_THREAD;
          }
          started.completeExceptionally(failure);
          ended.completeExceptionally(failure);
          return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
        });
    streams.setStateListener(
        (now, before) -> {
          if (now == State.RUNNING) {
            started.complete(null);
          } else if (now == State.ERROR) {
            ended.completeExceptionally(new IllegalStateException("Kafka Streams has failed"));
            started.complete(null);
          } else if (now == State.NOT_RUNNING) {
            ended.complete(null);
            started.complete(null);
          }
        });
    streams.start();
    metrics = new KafkaStreamsMetrics(streams);
    metrics.bindTo(meters);
  }

  /** Workers do the heavy part; a stream thread only moves records and counts them. */
  public static int defaultThreads() {
    return Math.max(1, Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors() / 4));
  }

  static Properties properties(StreamSettings settings) {
    Properties all = new Properties();
    all.put(StreamsConfig.APPLICATION_ID_CONFIG, settings.topics().prefix());
    all.put(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2);
    all.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, Cadence.LONGEST_MS);
    // Finished records are forwarded between polls.
    all.put(StreamsConfig.POLL_MS_CONFIG, 20);
    // No result depends on the order of partitions, so none is waited for.
    all.put(StreamsConfig.MAX_TASK_IDLE_MS_CONFIG, StreamsConfig.MAX_TASK_IDLE_MS_DISABLED);
    all.put(StreamsConfig.ENSURE_EXPLICIT_INTERNAL_RESOURCE_NAMING_CONFIG, true);
    all.put(StreamsConfig.ROCKSDB_CONFIG_SETTER_CLASS_CONFIG, SmallRocksDb.class);
    // Stores then hold only what was committed, so a kill does not mean rebuilding them.
    all.put(StreamsConfig.TRANSACTIONAL_STATE_STORES_CONFIG, true);
    // The default of 45 seconds is how long a killed instance's partitions stand still.
    all.put(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, 10_000);
    // With more, a producer can wedge on out-of-order sequences in a topic that was just created.
    all.put(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    all.put(ProducerConfig.BATCH_SIZE_CONFIG, 128 * 1024);
    // A commit sends what lingers, and no reader would see it sooner.
    all.put(ProducerConfig.LINGER_MS_CONFIG, Cadence.LONGEST_MS);
    // A transaction that follows close on another is told to try again, and holds up its thread.
    String backoff = ProducerConfig.RETRY_BACKOFF_MS_CONFIG;
    all.put(StreamsConfig.producerPrefix(backoff), settings.kafka().getOrDefault(backoff, "20"));
    int threads = defaultThreads();
    all.put(StreamsConfig.NUM_STREAM_THREADS_CONFIG, threads);
    // With Clients, these bound what has been read and not yet processed. A fetch is limited before
    // it is decompressed, so a poll must fit in the heap even if each of its records is 1 MiB.
    all.put(StreamsConfig.BUFFERED_RECORDS_PER_PARTITION_CONFIG, 0);
    all.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, 8 << 20);
    long heapMib = Runtime.getRuntime().maxMemory() >> 20;
    all.put(
        ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
        (int) Math.max(1, Math.min(1000, heapMib / 8 / threads)));
    all.put(StreamsConfig.restoreConsumerPrefix(ConsumerConfig.MAX_POLL_RECORDS_CONFIG), 1000);
    // A fetch that left out the inputs while they were stopped holds up the next one.
    all.put(StreamsConfig.mainConsumerPrefix(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG), 50);
    all.putAll(settings.kafka());
    if ("streams".equalsIgnoreCase(all.getProperty(StreamsConfig.GROUP_PROTOCOL_CONFIG))) {
      // Under it Streams makes its own consumer, which would read a whole backlog into memory.
      throw new SetupException("Molva cannot use group.protocol=streams; remove that setting");
    }
    return all;
  }

  /** Completes when records are first being processed, or when the stream has ended instead. */
  public CompletableFuture<Void> started() {
    return started;
  }

  /** Completes when the stream is closed, or fails with what killed it. */
  public CompletableFuture<Void> ended() {
    return ended;
  }

  public boolean isAlive() {
    return !ended.isDone();
  }

  /** False during a rebalance or a restore. */
  public boolean isReady() {
    return streams.state() == State.RUNNING;
  }

  @Override
  public void close() {
    metrics.close();
    streams.close(
        CloseOptions.timeout(Duration.ofSeconds(30))
            .withGroupMembershipOperation(GroupMembershipOperation.LEAVE_GROUP));
  }
}
