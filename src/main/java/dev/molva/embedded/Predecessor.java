package dev.molva.embedded;

import java.util.OptionalLong;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import kafka.server.ControllerServer;
import kafka.server.KafkaRaftServer;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.controller.ControllerRequestContext;
import org.apache.kafka.metadata.KRaftMetadataCache;
import scala.Option;

/**
 * The broker that was killed in this folder, which the controller still takes for alive.
 *
 * <p>Left alone, it leads every partition until its session ends. The new broker meanwhile starts
 * to end its open transactions, and when the partitions lose their leader it takes them for deleted
 * and skips their markers. Those transactions stay open for good, and no reader gets past them.
 */
final class Predecessor {
  private static final long TIMEOUT_SECONDS = 120;

  private Predecessor() {}

  /** Starts only the server's controller, and has it forget such a broker if there is one. */
  static void dismiss(KafkaRaftServer server, int nodeId)
      throws IllegalAccessException, InterruptedException, ExecutionException, TimeoutException {
    // Kafka has no public way between starting the controller and starting the broker.
    ControllerServer controller =
        (ControllerServer) ((Option<?>) FieldUtils.readField(server, "controller", true)).get();
    controller.startup();
    KRaftMetadataCache metadata = controller.metadataCache();
    await(() -> controller.controller().isActive() && !metadata.currentImage().isEmpty());
    if (metadata.hasAliveBroker(nodeId)) {
      ControllerRequestContext request =
          new ControllerRequestContext(
              new RequestHeaderData(), KafkaPrincipal.ANONYMOUS, OptionalLong.empty());
      controller.controller().unregisterBroker(request, nodeId).get();
      await(() -> !metadata.hasAliveBroker(nodeId));
    }
  }

  private static void await(BooleanSupplier condition)
      throws InterruptedException, TimeoutException {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS)) {
        throw new TimeoutException("its controller did not become ready");
      }
      Thread.sleep(5);
    }
  }
}
