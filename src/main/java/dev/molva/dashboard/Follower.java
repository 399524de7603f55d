package dev.molva.dashboard;

import dev.molva.BadRecordException;
import dev.molva.serde.Values;
import dev.molva.stream.TopicReader;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps an index up with all the partitions of its topic, on a thread of its own. It retries after
 * any failure, and none reaches the stream.
 */
final class Follower implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Follower.class);
  private static final Duration POLL = Duration.ofMillis(500);
  private static final Duration GATHERING = Duration.ofMillis(200);
  private static final Duration CHECK_INTERVAL = Duration.ofSeconds(5);
  private static final int BATCH = 2000;

  /** A topic that grows by more between two checks is being written by a busy stream. */
  private static final long BUSY = 1000;

  static final long EVERYTHING = Long.MAX_VALUE / 2;

  /** What the followers share. */
  record Link(Map<String, String> kafka, Admin admin, Values values, Pace pace) {}

  /**
   * @param version changes when the index does
   * @param behind about how many records are still to be read
   */
  record Progress(boolean started, boolean failing, long version, long behind) {}

  private final String topic;
  private final long kept;
  private final Index index;
  private final Link link;
  private final Thread thread;
  private volatile Progress progress = new Progress(false, false, 0, 0);
  private volatile boolean closed;
  private boolean hasSkipped;

  /** Only about the newest {@code kept} records are read, and stay in the index. */
  Follower(String topic, long kept, Index index, Link link) {
    this.kept = kept;
    this.topic = topic;
    this.index = index;
    this.link = link;
    thread = new Thread(this::run, "molva-dashboard-" + topic);
    thread.setDaemon(true);
    thread.start();
  }

  Progress progress() {
    return progress;
  }

  private void run() {
    try {
      while (!closed) {
        try {
          connectAndFollow();
        } catch (ExecutionException | RuntimeException e) {
          if (!closed) {
            fail(e);
          }
        }
      }
    } catch (InterruptedException e) {
      // Only closing interrupts this thread.
    }
  }

  private void fail(Exception cause) throws InterruptedException {
    if (!progress.failing()) {
      LOG.warn(
          "The dashboard cannot follow {}, and keeps trying: {}",
          topic,
          ExceptionUtils.getRootCauseMessage(cause));
    }
    progress = new Progress(true, true, progress.version(), progress.behind());
    Thread.sleep(CHECK_INTERVAL.toMillis());
  }

  private void connectAndFollow() throws ExecutionException, InterruptedException {
    Extent extent = extent();
    Map<String, String> kafka = new HashMap<>(link.kafka());
    // However many partitions there are.
    kafka.put(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, String.valueOf(2 << 20));
    Consumer<byte[], byte[]> consumer = TopicReader.consumer(kafka, true);
    try {
      Map<Integer, Long> positions = index.resume(extent.topicId());
      extent.starts().forEach((partition, start) -> positions.merge(partition, start, Math::max));
      consumer.assign(positions.keySet().stream().map(this::partition).toList());
      positions.forEach((partition, next) -> consumer.seek(partition(partition), next));
      follow(consumer, extent, positions);
    } finally {
      // A consumer that is closed on an interrupted thread logs errors.
      Thread.interrupted();
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  /** Returns when the index or the assignment has to be set up again. */
  private void follow(Consumer<byte[], byte[]> consumer, Extent first, Map<Integer, Long> positions)
      throws ExecutionException, InterruptedException {
    Extent extent = first;
    boolean quiet = false;
    long checked = System.nanoTime();
    expire(extent, positions);
    while (!closed && !index.database.isDamaged()) {
      long cpuBefore = Pace.threadCpuNanos();
      int read = readBatch(consumer, positions);
      if (read > 0) {
        index.commit(extent.topicId(), positions);
      }
      if (System.nanoTime() - checked > CHECK_INTERVAL.toNanos()) {
        Extent later = extent();
        if (!later.hasShapeOf(extent) || later.hasPassed(positions)) {
          return;
        }
        quiet = later.beyond(extent.ends()) < BUSY;
        if (!later.starts().equals(extent.starts())) {
          expire(later, positions);
        }
        extent = later;
        checked = System.nanoTime();
      }
      long backlog = extent.beyond(positions);
      report(read > 0, Math.max(backlog, lag(consumer)));
      // What a stream that has calmed down left behind is read at full speed.
      if (!quiet || backlog == 0) {
        link.pace().yieldAfter(Pace.threadCpuNanos() - cpuBefore);
      }
      if (progress.behind() == 0) {
        Thread.sleep(GATHERING.toMillis());
      }
    }
  }

  /** Indexes what is at hand, moves the positions past it, and returns how many records it was. */
  private int readBatch(Consumer<byte[], byte[]> consumer, Map<Integer, Long> positions) {
    int read = 0;
    ConsumerRecords<byte[], byte[]> records;
    do {
      records = consumer.poll(read == 0 ? POLL : Duration.ZERO);
      for (Map.Entry<Integer, Long> position : positions.entrySet()) {
        long now = consumer.position(partition(position.getKey()));
        if (now < position.setValue(now)) {
          // As when the broker's data is restored from a backup.
          index.database.reopen(true);
          throw new IllegalStateException("it has lost records, so its index is being rebuilt");
        }
      }
      records.forEach(this::add);
      read += records.count();
    } while (!records.isEmpty() && read < BATCH);
    return read;
  }

  private void add(ConsumerRecord<byte[], byte[]> record) {
    try {
      if (index.wants(record)) {
        index.add(record, link.values().read(topic, record.headers(), record.value()));
      }
    } catch (BadRecordException | DateTimeException | ArithmeticException e) {
      if (!hasSkipped) {
        LOG.warn(
            "The dashboard skips records of {} that are not Molva's events, such as {}@{}",
            topic,
            record.partition(),
            record.offset());
      }
      hasSkipped = true;
    }
  }

  private void expire(Extent extent, Map<Integer, Long> positions) {
    extent
        .starts()
        .forEach((part, start) -> index.expire(Index.place(part, 0), Index.place(part, start)));
    index.commit(extent.topicId(), positions);
    report(true, extent.beyond(positions));
  }

  private Extent extent() throws ExecutionException, InterruptedException {
    return Extent.of(link.admin(), topic).newest(kept);
  }

  private void report(boolean changed, long behind) {
    progress = new Progress(true, false, progress.version() + (changed ? 1 : 0), behind);
  }

  private static long lag(Consumer<byte[], byte[]> consumer) {
    return consumer.assignment().stream().mapToLong(p -> consumer.currentLag(p).orElse(0)).sum();
  }

  private TopicPartition partition(int number) {
    return new TopicPartition(topic, number);
  }

  /** Closes the index too. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join();
      index.close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
