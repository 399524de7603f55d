package dev.molva.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "run",
    description = "Runs the service: on --bootstrap-servers, or else on an embedded broker.")
final class Run implements Runnable {
  @Mixin Options options;

  @Override
  public void run() {
    Settings settings = options.settings();
    try (Service service = new Service().closeOnExit()) {
      service.start(settings, settings::scorer).ended().join();
    }
  }
}
