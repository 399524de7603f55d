package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.molva.serde.AvroSerde;
import dev.molva.serde.Fields;
import dev.molva.serde.RegistryClient;
import dev.molva.serde.StubRegistry;
import dev.molva.serde.Values;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.io.FileUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Two processes and a broker go through faults while a seeded feed comes in. Each record must be
 * scored or rejected once, and each window must equal a recount. {@code -Dfaults=full} chooses the
 * long form, and {@code -Dfaults.seed} another feed and order. The logs are in target/fault-run.
 */
class FaultRunIT {
  private static final long SEED = Long.getLong("faults.seed", 1);
  private static final ZoneId ZONE = ZoneId.of("Europe/Moscow");
  private static final boolean FULL = "full".equals(System.getProperty("faults"));
  private static final int POSTS = FULL ? 200_000 : 6_000;
  private static final int PLAIN_KILLS = FULL ? 20 : 0;
  private static final Duration OUTAGE = Duration.ofSeconds(FULL ? 120 : 2);
  private static final Duration TRANSACTION = Duration.ofSeconds(FULL ? 10 : 5);

  /** More than the heap, in records just under the limit that compress to almost nothing. */
  private static final int LARGE_RECORDS = 600;

  private static final int LARGE_BYTES = 750_000;

  private interface Action {
    void run() throws Exception;
  }

  private record Fault(String name, Action action) {}

  @TempDir Path folder;
  @AutoClose private StubRegistry registry;
  private final Random random = new Random(SEED);
  private final SeededFeed feed = new SeededFeed(SEED, POSTS);
  private final List<Child> instances = new ArrayList<>();
  private final BitSet settled = new BitSet();
  private final List<String> mistakes = new ArrayList<>();
  private Child broker;
  private FeedWriter writer;
  private Outputs outputs;
  private int sliceSize;
  private int fed;
  private int kills;
  private int killsMidway;

  @AfterEach
  void stop() {
    instances.forEach(Child::close);
    if (outputs != null) {
      outputs.close();
      writer.close();
    }
    broker.close();
  }

  @Test
  @Timeout(value = 3600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void shouldAccountForEveryRecordAndEveryWindow() throws Exception {
    start();
    List<Fault> faults = faults();
    sliceSize = feed.items.size() / faults.size() + 1;
    long start = System.nanoTime();
    for (Fault fault : faults) {
      System.err.printf("%4.0f s: %s%n", (System.nanoTime() - start) / 1e9, fault.name());
      fault.action().run();
    }
    writer.send(feed.items.subList(fed, feed.items.size()));
    awaitSettled();
    Recount recount = new Recount(feed.facts(), ZONE);
    outputs.awaitWindows(recount);

    // Whatever was still to come is committed or aborted by now.
    instances.get(0).stop();
    outputs.awaitWindows(recount);
    assertThat(mistakes).isEmpty();
    for (Child instance : instances) {
      assertThat(instance.log().lines())
          .noneMatch(line -> SeededFeed.SECRETS.stream().anyMatch(line::contains));
    }
    System.err.printf(
        "%4.0f s: %,d records, each once; %,d windows as recounted; %d kills, %d of them midway%n",
        (System.nanoTime() - start) / 1e9, writer.sent.size(), recount.size(), kills, killsMidway);
  }

  private List<Fault> faults() {
    List<Fault> faults = new ArrayList<>();
    faults.add(new Fault("a lost state folder", () -> kill(true)));
    faults.add(new Fault("a broker restart", this::restartBroker));
    faults.add(new Fault("a registry outage", this::cutOffRegistry));
    faults.add(new Fault("failing model calls", this::failCalls));
    for (int n = 0; n < PLAIN_KILLS; n++) {
      faults.add(new Fault("kill -9", () -> kill(false)));
    }
    if (FULL) {
      faults.add(new Fault("a dead model", this::killModel));
    }
    Collections.shuffle(faults, random);
    faults.add(0, new Fault("a slow model, and large records", this::slowModel));
    faults.add(1, new Fault("a process joins", this::join));
    faults.add(new Fault("a process leaves", this::leave));
    return faults;
  }

  private void start() throws IOException {
    int port;
    try (ServerSocket free = new ServerSocket(0)) {
      port = free.getLocalPort();
    }
    String servers = "127.0.0.1:" + port;
    broker =
        new Child(
            "broker", folder, List.of("broker", folder.resolve("kafka").toString(), "" + port));
    broker.start();
    registry = new StubRegistry();
    for (int n = 0; n < 2; n++) {
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "molva",
                  "bootstrap.servers=" + servers,
                  "schema.registry.url=" + registry.url(),
                  "transaction.timeout.ms=" + TRANSACTION.toMillis(),
                  "molva.data.dir=" + dataFolder(n),
                  "molva.partitions=" + FeedWriter.PARTITIONS,
                  "molva.pending.records=256",
                  "molva.zone=" + ZONE,
                  "molva.dashboard=false",
                  "molva.http.port=0"));
      // Without a name, a killed process holds its partitions until its session times out.
      if (n == 0 || !FULL) {
        arguments.add("group.instance.id=molva-" + n);
      }
      if (!FULL) {
        // In the full form, the rebalances bring standby tasks by themselves.
        arguments.add("num.standby.replicas=1");
        arguments.add("max.poll.interval.ms=" + TRANSACTION.toMillis());
      }
      instances.add(new Child("molva-" + n, folder, arguments));
    }
    broker.awaitReady();
    instances.get(0).start().awaitReady();
    RegistryClient client = new RegistryClient(Map.of("schema.registry.url", registry.url()));
    Values values = new Values(new AvroSerde(client), Values.Format.AVRO, Fields.USUAL);
    writer = new FeedWriter(servers, "molva", values);
    outputs = new Outputs(servers, "molva", values, (record, event) -> account(record));
  }

  private void account(ConsumerRecord<byte[], byte[]> output) {
    int number = FeedWriter.number(output);
    boolean good = writer.sent.get(number).fact() != null;
    if (settled.get(number) || good != output.topic().equals("molva.scored")) {
      mistakes.add("record " + number + " came again, or does not belong in " + output.topic());
    }
    settled.set(number);
  }

  /** One process has all the partitions, and so must hold off the whole backlog. */
  private void slowModel() throws Exception {
    Child only = instances.get(0);
    sendSlice();
    awaitSome();
    only.tell("slow " + TRANSACTION.plusSeconds(FULL ? 15 : 1).toMillis());
    byte[] large =
        ("{\"text\":\"тайна\",\"padding\":\"" + " ".repeat(LARGE_BYTES) + "\"}").getBytes(UTF_8);
    Recount.Fact noBrand =
        new Recount.Fact("", feed.now, false, feed.now, "", false, 1, List.of(), List.of());
    for (String topic : List.of("tweets", "reviews")) {
      SeededFeed.Item item = new SeededFeed.Item(topic, feed.now, null, large, noBrand);
      writer.send(Collections.nCopies(LARGE_RECORDS / 2, item));
    }
    awaitSettled();
    assertThat(only.log()).as("no transaction or poll timed out").doesNotContain("being fenced");
  }

  private void join() throws Exception {
    instances.get(1).start();
    for (int part = 0; part < 10; part++) {
      send(sliceSize / 10);
      Thread.sleep(300);
    }
    instances.get(1).awaitReady();
  }

  private void leave() throws Exception {
    sendSlice();
    awaitSome();
    instances.get(1).stop();
  }

  private void kill(boolean loseState) throws Exception {
    int victim = random.nextInt(instances.size());
    Child instance = instances.get(victim);
    sendSlice();
    awaitSome();
    instance.kill();
    kills++;
    outputs.readToEnd();
    killsMidway += settled.cardinality() < writer.sent.size() ? 1 : 0;
    if (loseState) {
      FileUtils.deleteDirectory(dataFolder(victim).toFile());
    }
    if (FULL && random.nextInt(4) == 0) {
      // Again, while it starts, joins or restores.
      instance.start();
      Thread.sleep(2000 + random.nextInt(6000));
      instance.kill();
      kills++;
    }
    instance.start().awaitReady();
  }

  private void restartBroker() throws Exception {
    sendSlice();
    awaitSome();
    broker.kill();
    broker.start().awaitReady();
  }

  private void cutOffRegistry() throws Exception {
    writer.changeSchema();
    registry.answerWith(503);
    sendSlice();
    Thread.sleep(OUTAGE.toMillis());
    awaitLogged("registry is unavailable");
    registry.answerWith(200);
  }

  private void failCalls() throws Exception {
    for (Child instance : instances) {
      instance.tell("fail 3");
    }
    sendSlice();
    awaitSettled();
  }

  private void killModel() throws Exception {
    Child victim = instances.get(0);
    awaitSettled();
    victim.tell("fail " + Long.MAX_VALUE);
    sendSlice();
    assertThat(victim.awaitExit()).isEqualTo(Molva.FAILED);
    assertThat(victim.log()).contains("molva: stopped: IllegalStateException: broken");
    victim.start().awaitReady();
  }

  private void sendSlice() throws Exception {
    send(sliceSize);
  }

  private void send(int records) throws Exception {
    int end = Math.min(feed.items.size(), fed + records);
    writer.send(feed.items.subList(fed, end));
    fed = end;
  }

  /** Returns while the last slice is being scored. */
  private void awaitSome() {
    int wanted = writer.sent.size() - sliceSize + 1 + random.nextInt(sliceSize / 4);
    outputs.readUntil("progress", () -> isRunning() && settled.cardinality() >= wanted);
  }

  private void awaitSettled() {
    outputs.readUntil(
        "every record", () -> isRunning() && settled.cardinality() == writer.sent.size());
  }

  private void awaitLogged(String message) {
    await()
        .atMost(Outputs.LIMIT)
        .until(() -> (instances.get(0).log() + instances.get(1).log()).contains(message));
  }

  private boolean isRunning() {
    instances.forEach(Child::assertAlive);
    assertThat(mistakes).isEmpty();
    return true;
  }

  private Path dataFolder(int instance) {
    return folder.resolve("molva-" + instance);
  }
}
