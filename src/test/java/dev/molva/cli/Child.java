package dev.molva.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;

/** A {@link FaultyProcess} that can be killed and started again, with the launcher's heap. */
final class Child implements AutoCloseable {
  private final Path log;
  private final Path temporary;
  private final List<String> command = new ArrayList<>();
  private Process process;

  Child(String name, Path folder, List<String> arguments) throws IOException {
    log = Files.createDirectories(Path.of("target/fault-run")).resolve(name + ".log");
    Files.writeString(log, "");
    temporary = Files.createDirectories(folder.resolve(name + "-tmp"));
    command.addAll(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx400m",
            "-XX:+UseParallelGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:TieredStopAtLevel=1",
            "-Dfile.encoding=UTF-8",
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            System.getProperty("java.class.path"),
            FaultyProcess.class.getName()));
    command.addAll(arguments);
  }

  Child start() throws IOException {
    // Each killed process leaves its native libraries there.
    FileUtils.cleanDirectory(temporary.toFile());
    process =
        new ProcessBuilder(command)
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
    return this;
  }

  void awaitReady() throws IOException {
    assertThat(process.inputReader(UTF_8).readLine()).as("see " + log).isEqualTo("ready");
  }

  void tell(String order) throws IOException {
    process.getOutputStream().write((order + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /** Fails if it has ended by itself. */
  void assertAlive() {
    assertThat(process == null || process.isAlive()).as("alive; see " + log).isTrue();
  }

  void kill() {
    assertAlive();
    close();
  }

  /** By SIGTERM, leaving its input open. */
  void stop() {
    assertAlive();
    process.toHandle().destroy();
    awaitExit();
  }

  int awaitExit() {
    assertThat(process.onExit()).succeedsWithin(Outputs.LIMIT);
    int status = process.exitValue();
    process = null;
    return status;
  }

  String log() throws IOException {
    return new String(Files.readAllBytes(log), UTF_8);
  }

  @Override
  public void close() {
    if (process != null) {
      process.destroyForcibly();
      awaitExit();
    }
  }
}
