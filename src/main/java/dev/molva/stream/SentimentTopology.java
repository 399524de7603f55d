package dev.molva.stream;

import static org.apache.kafka.common.serialization.Serdes.ByteArray;

import dev.molva.alert.Alert;
import dev.molva.alert.SpikeRule;
import dev.molva.serde.Values;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.Stores;

/**
 * The whole job. The names of stores and repartitions, and the numbers of the three sub-topologies,
 * are in users' clusters and data folders: never change them.
 */
final class SentimentTopology {
  static final String BY_POST = "by-post";

  private SentimentTopology() {}

  static Topology build(StreamSettings settings, Work work, Values values, MeterRegistry meters) {
    Topics topics = settings.topics();
    StreamsBuilder builder =
        new StreamsBuilder()
            .addStateStore(inMemory(Intake.PENDING, Serdes.Integer(), Input.SERDE))
            .addStateStore(onDisk(Ledger.WINNERS, ByteArray(), Version.SERDE))
            .addStateStore(inMemory(Ledger.BACKLOG, Bucket.SERDE, ByteArray()))
            .addStateStore(inMemory(Windows.BACKLOG, Bucket.SERDE, ByteArray()))
            .addStateStore(onDisk(Buckets.STORE, Bucket.SERDE, StoredTotals.SERDE))
            .addStateStore(
                onDisk(ListedSources.STORE, ListedSources.Key.SERDE, StoredTotals.COUNTS))
            .addStateStore(inMemory(Windows.ROLLING, Serdes.String(), Serdes.Integer()));

    KStream<byte[], Output> outputs =
        builder.stream(
                topics.inputs(),
                Consumed.with(ByteArray(), ByteArray())
                    .withName("posts")
                    .withTimestampExtractor(new RecordTime()))
            .process(() -> new Intake(work), Named.as("intake"), Intake.PENDING);
    KStream<byte[], Output> accepted =
        outputs.filter((key, output) -> output.version() != null, Named.as("accepted"));
    write(accepted, "scored", topics.scored());
    write(
        outputs.filter((key, output) -> output.version() == null, Named.as("refused")),
        "rejected",
        topics.rejected());

    KStream<String, BrandNews> byBrand =
        accepted
            .mapValues(output -> Objects.requireNonNull(output.version()), Named.as("versions"))
            .repartition(by(BY_POST, ByteArray(), Version.SERDE, settings))
            .process(
                () -> new Ledger(settings, work.cadence()),
                Named.as("winners"),
                Ledger.WINNERS,
                Ledger.BACKLOG)
            .repartition(byBrand(settings));
    byBrand
        .process(
            () -> new Windows(values, settings, work.cadence()),
            Named.as("windows"),
            Windows.BACKLOG,
            Buckets.STORE,
            ListedSources.STORE,
            Windows.ROLLING)
        .to(
            topics.brandSentiment(),
            Produced.with(Serdes.String(), ByteArray()).withName("brands"));

    Counter raised = meters.counter("molva.alerts.raised");
    SpikeRule rule = settings.alerts();
    if (rule != null) {
      // Registers the schema, so that no stream thread waits for the registry.
      values.write(topics.alerts(), Alert.BLANK.event());
      builder.addStateStore(onDisk(Spikes.WATCHES, Serdes.String(), Watch.SERDE));
      byBrand
          .process(
              () -> new Spikes(rule, settings.zone(), raised),
              Named.as("spikes"),
              Spikes.WATCHES,
              Buckets.STORE,
              ListedSources.STORE)
          .mapValues(
              alert -> values.write(topics.alerts(), alert.event()), Named.as("alert-values"))
          .to(topics.alerts(), Produced.with(Serdes.String(), ByteArray()).withName("alerts"));
    }
    return builder.build();
  }

  private static void write(KStream<byte[], Output> outputs, String name, String topic) {
    outputs
        .mapValues(Output::value, Named.as(name + "-values"))
        .to(topic, Produced.with(ByteArray(), ByteArray()).withName(name));
  }

  @SuppressWarnings("removal") // A partitioner has no other abstract method yet.
  private static Repartitioned<String, BrandNews> byBrand(StreamSettings settings) {
    return by("by-brand", Serdes.String(), BrandNews.SERDE, settings)
        .withStreamPartitioner(
            (topic, brand, news, partitions) ->
                Optional.of(Set.of(BrandNews.partitionOf(brand, partitions))));
  }

  private static <K, V> Repartitioned<K, V> by(
      String name, Serde<K> key, Serde<V> value, StreamSettings settings) {
    return Repartitioned.with(key, value)
        .withName(name)
        .withNumberOfPartitions(settings.statePartitions());
  }

  private static <K, V> StoreBuilder<?> inMemory(String name, Serde<K> key, Serde<V> value) {
    return Stores.keyValueStoreBuilder(Stores.inMemoryKeyValueStore(name), key, value)
        .withCachingEnabled();
  }

  private static <K, V> StoreBuilder<?> onDisk(String name, Serde<K> key, Serde<V> value) {
    return Stores.keyValueStoreBuilder(Stores.persistentKeyValueStore(name), key, value);
  }
}
