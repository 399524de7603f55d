package dev.molva.cli;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** {@code ./molva run} with the shipped model, and everything that it prints. */
final class ServiceProcess implements AutoCloseable {
  private final Path log;
  private final Process process;

  ServiceProcess(Path folder, Map<String, String> settings, String javaOptions) throws IOException {
    ProcessBuilder command = new Launcher(folder, List.of()).command("run", "--http-port", "0");
    settings.forEach((key, value) -> command.command().add("--set=" + key + "=" + value));
    command.environment().put("JAVA_OPTS", javaOptions);
    log = Files.createTempFile(folder, "run", ".log");
    process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /** Fails at once if the service has stopped. */
  void awaitThat(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(4))
        .pollInSameThread()
        .pollInterval(Duration.ofMillis(200))
        .until(
            () -> {
              if (!process.isAlive()) {
                throw new AssertionError("The service stopped:\n" + log());
              }
              return condition.call();
            });
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
