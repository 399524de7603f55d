package dev.molva.embedded;

import dev.molva.Resources;
import dev.molva.SetupException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Properties;
import java.util.function.Consumer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;

/** A real single-node Kafka broker in this process, on loopback, with its data in one folder. */
public final class EmbeddedBroker implements AutoCloseable {
  public static final String HOST = "127.0.0.1";

  private final FileChannel lock;
  private final KafkaRaftServer server;
  private final int port;

  /** Port 0 takes any that is free. */
  public EmbeddedBroker(Path folder, int port) {
    this(folder, port, properties -> {});
  }

  /** {@code adjust} may change the broker's properties before it starts. */
  public EmbeddedBroker(Path folder, int port, Consumer<Properties> adjust) {
    Path absolute = folder.toAbsolutePath();
    if (absolute.toString().contains(",")) {
      throw new SetupException("Kafka cannot keep its data in a path with a comma: " + absolute);
    }
    try {
      lock = lock(Files.createDirectories(absolute));
      try {
        this.port = freePort(port);
        formatIfNew(absolute);
        Properties properties = properties(absolute, this.port);
        adjust.accept(properties);
        server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
        Predecessor.dismiss(server, 1);
        server.startup();
      } catch (Exception e) {
        lock.close();
        throw e;
      }
    } catch (SetupException e) {
      throw e;
    } catch (Exception e) {
      throw new SetupException("Cannot start the embedded broker in " + folder + ": " + e, e);
    }
  }

  public String bootstrapServers() {
    return HOST + ":" + port;
  }

  /** Kafka locks the folder too, but only after it has opened the metadata log for writing. */
  private static FileChannel lock(Path folder) throws IOException {
    FileChannel lock =
        FileChannel.open(
            folder.resolve("molva.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (lock.tryLock() == null) {
      lock.close();
      throw new SetupException("Another Molva is using " + folder + "; choose another --data-dir");
    }
    return lock;
  }

  private static int freePort(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new SetupException(
          "Port "
              + port
              + " is in use. Choose another with --kafka-port, or use that Kafka with"
              + " --bootstrap-servers.",
          e);
    }
  }

  private static void formatIfNew(Path folder) throws Exception {
    if (!Files.exists(folder.resolve("meta.properties"))) {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
          .setNodeId(1)
          .setClusterId(Uuid.randomUuid().toString())
          .addDirectory(folder.toString())
          .setMetadataLogDirectory(folder.toString())
          .setControllerListenerName("CONTROLLER")
          .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
          .run();
    }
  }

  private static Properties properties(Path folder, int port) throws IOException {
    String template = Resources.read("dev/molva/embedded/broker.properties");
    Properties properties = new Properties();
    properties.load(
        new StringReader(
            template
                .replace("${broker}", HOST + ":" + port)
                .replace("${controller}", HOST + ":" + freePort(0))));
    properties.put("log.dirs", folder.toString());
    return properties;
  }

  @Override
  public void close() throws IOException {
    server.shutdown();
    server.awaitShutdown();
    lock.close();
  }
}
