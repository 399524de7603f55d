package dev.molva.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.molva.model.Label;
import dev.molva.scoring.Counts;
import dev.molva.scoring.Totals;
import dev.molva.serde.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.streams.TopologyDescription;
import org.apache.kafka.streams.state.KeyValueStore;
import org.junit.jupiter.api.Test;

/** What users have stored, down to the corners that a data folder may not happen to hold. */
class StoredTest {
  private static final String BUCKET = "0003767462" + "00000007";
  private static final String TOTALS =
      "0000000000000001" + "0000000000000000" + "0000000000000000" + "fffffffffffffffb";
  private static final Delta DELTA =
      new Delta(new Bucket("vtb", 7), Totals.plain(new Counts(1, 0, 0), -5));

  @Test
  void shouldReadFormatOne() {
    Version version =
        read(
            Version.SERDE,
            "01"
                + "0000000000000009"
                + "00"
                + "0000000000000008"
                + "00000007"
                + "00000001"
                + "0003767462"
                + "00"
                + "fffffffb");
    assertThat(version.rank()).isEqualTo(new Rank(9, false, 0, 8));
    assertThat(version.votes()).containsExactly(new Version.Vote("vtb", Label.NEGATIVE, -5));
    assertThat(version.contribution()).containsExactly(DELTA);
    assertThat(read(BrandNews.SERDE, "01" + BUCKET + TOTALS))
        .isEqualTo(new Changes(List.of(DELTA)));
  }

  @Test
  void shouldRecoverAJournalOfBothFormats() {
    try (Rig rig = new Rig(Values.Format.JSON, "UTC")) {
      KeyValueStore<Bucket, byte[]> store = rig.store(Ledger.BACKLOG);
      store.put(read(Bucket.SERDE, "01" + BUCKET), HexFormat.of().parseHex("01" + TOTALS));
      List<Delta> all = new ArrayList<>(List.of(DELTA));
      for (int restart = 0; restart < 3; restart++) {
        Journal journal = new Journal(store);
        assertThat(journal.recover()).containsExactlyInAnyOrderElementsOf(all);
        List<Delta> more =
            IntStream.range(all.size(), all.size() + 150)
                .mapToObj(period -> new Delta(new Bucket("mts", period), DELTA.change()))
                .toList();
        journal.append(more.subList(0, 1));
        journal.append(more.subList(1, more.size()));
        all.addAll(more);
      }
      Journal journal = new Journal(store);
      assertThat(journal.recover()).hasSameSizeAs(all);
      journal.clear();
      assertThat(rig.size(Ledger.BACKLOG)).isZero();
    }
  }

  @Test
  void shouldRefuseTheFormatOfALaterRelease() {
    assertThatThrownBy(() -> read(Version.SERDE, "0300")).hasMessageContaining("newer Molva");
  }

  @Test
  void shouldKeepEachStoreInItsSubTopology() {
    Map<String, Integer> places = new HashMap<>();
    try (Rig rig = new Rig(Values.Format.JSON, "UTC")) {
      for (TopologyDescription.Subtopology part : rig.topology.describe().subtopologies()) {
        for (TopologyDescription.Node node : part.nodes()) {
          if (node instanceof TopologyDescription.Processor processor) {
            processor.stores().forEach(store -> places.put(store, part.id()));
          }
        }
      }
    }
    assertThat(places)
        .isEqualTo(
            Map.of(
                "pending", 0,
                "ledger", 1,
                "ledger-backlog", 1,
                "buckets", 2,
                "buckets-backlog", 2,
                "rolling", 2,
                "unlisted-sources", 2,
                "watches", 2));
  }

  @Property(tries = 200, seed = "1")
  void shouldKeepEachBrandOnThePartitionThatKafkaChose(
      @ForAll String brand, @ForAll @IntRange(min = 1, max = 50) int partitions) {
    assertThat(BrandNews.partitionOf(brand, partitions))
        .isEqualTo(BuiltInPartitioner.partitionForKey(brand.getBytes(UTF_8), partitions));
  }

  private static <T> T read(Serde<T> serde, String hex) {
    return serde.deserializer().deserialize("", HexFormat.of().parseHex(hex));
  }
}
