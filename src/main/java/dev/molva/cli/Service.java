package dev.molva.cli;

import dev.molva.dashboard.Dashboard;
import dev.molva.dashboard.Trial;
import dev.molva.embedded.EmbeddedBroker;
import dev.molva.scoring.Scorer;
import dev.molva.stream.SentimentStream;
import dev.molva.stream.StreamSettings;
import dev.molva.web.WebServer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Everything that {@code run} and {@code demo} start, stopped in the reverse order. */
final class Service implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Service.class);

  private final Deque<AutoCloseable> parts = new ArrayDeque<>();
  private volatile @Nullable SentimentStream stream;

  /** A service that has started. {@code ended} fails with whatever kills the stream. */
  record Running(Cluster cluster, String url, boolean hasDashboard, CompletableFuture<Void> ended) {
    @Nullable String dashboardUrl() {
      return hasDashboard ? url : null;
    }
  }

  /** Has {@code part} closed with the service, before everything that was added earlier. */
  synchronized <T extends AutoCloseable> T own(T part) {
    parts.push(part);
    return part;
  }

  /** Returns once records are being processed. */
  Running start(Settings settings, Function<PrometheusMeterRegistry, Scorer> scorers) {
    PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new JvmMemoryMetrics().bindTo(meters);
    new ProcessorMetrics().bindTo(meters);
    InetSocketAddress address =
        new InetSocketAddress(settings.text(Setting.HTTP_HOST), settings.port(Setting.HTTP_PORT));
    String token = settings.text(Setting.HTTP_TOKEN).strip();
    WebServer web = own(new WebServer(address, token, meters, this::isAlive, this::isReady));
    boolean hasDashboard = settings.flag(Setting.DASHBOARD);
    int keptPosts = settings.number(Setting.DASHBOARD_POSTS, 1000, 999_999_999);
    if (hasDashboard) {
      web.servePage();
    }

    Path data = Path.of(settings.text(Setting.DATA_DIR)).toAbsolutePath();
    Map<String, String> kafka = new HashMap<>();
    kafka.put(StreamsConfig.STATE_DIR_CONFIG, data.resolve("state").toString());
    // The model comes first, so that a wrong one is reported before anything is created.
    Scorer scorer = own(scorers.apply(meters));
    Settings connected = settings;
    if (!Cluster.isExternal(settings)) {
      EmbeddedBroker broker =
          own(new EmbeddedBroker(data.resolve("kafka"), settings.port(Setting.KAFKA_PORT)));
      connected =
          settings
              .with(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, broker.bootstrapServers())
              .orElse(Setting.PARTITIONS, Streaming.embeddedPartitions());
      // The only member can take its own place at once after a kill.
      kafka.put(CommonClientConfigs.GROUP_INSTANCE_ID_CONFIG, "embedded");
    }
    Cluster cluster = own(new Cluster(connected));
    cluster.createMissingTopics();
    cluster.ownRegistry().ifPresent(web::serve);
    kafka.putAll(cluster.kafka());

    StreamSettings streamSettings =
        Streaming.settings(Streaming.withStatePartitions(settings, cluster), kafka);
    Streaming.webhook(settings, kafka, cluster.values(), meters).ifPresent(this::own);
    SentimentStream started =
        own(new SentimentStream(streamSettings, scorer, cluster.values(), meters));
    stream = started;
    // After the stream, whose lock on the data folder keeps a second process out of the index.
    if (hasDashboard) {
      Dashboard dashboard =
          new Dashboard(
              data.resolve("dashboard"),
              keptPosts,
              cluster.kafka(),
              cluster.topics(),
              cluster.values(),
              settings.zone(),
              InstantSource.system());
      web.serve(own(dashboard), new Trial(scorer), settings.catalogue());
    }
    started.started().join();
    LOG.info(
        "Molva is running. Kafka: {}. {}, health{}: {}",
        kafka.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG),
        hasDashboard ? "Dashboard, metrics" : "Metrics",
        cluster.ownRegistry().isPresent() ? " and schema registry" : "",
        web.url());
    return new Running(cluster, web.url(), hasDashboard, started.ended());
  }

  private boolean isAlive() {
    SentimentStream current = stream;
    return current == null || current.isAlive();
  }

  private boolean isReady() {
    SentimentStream current = stream;
    return current != null && current.isReady();
  }

  /** Stops cleanly on Ctrl-C or SIGTERM too. */
  Service closeOnExit() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close, "molva-shutdown"));
    return this;
  }

  @Override
  public synchronized void close() {
    while (!parts.isEmpty()) {
      try {
        parts.pop().close();
      } catch (Exception e) {
        LOG.warn("A part did not stop cleanly", e);
      }
    }
  }
}
