package dev.molva.cli;

import dev.molva.BadRecordException;
import dev.molva.SetupException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.ApiException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The command line. Results go to standard output, and all else to standard error. */
@Command(
    name = "molva",
    description = "Per-brand sentiment for tweets and reviews, on Kafka Streams.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Molva.Version.class,
    usageHelpWidth = 100,
    subcommands = {
      Demo.class,
      Run.class,
      Ingest.class,
      Tail.class,
      Score.class,
      Evaluate.class,
      Replay.class,
      Bench.class,
      Lemmatize.class,
      LexiconCommand.class,
      Prepare.class
    })
public final class Molva {
  /** Some input was skipped, or the work broke off. */
  static final int FAILED = 1;

  /** Nothing was done, because of an option, a setting, a file or the environment. */
  static final int BAD_SETUP = 2;

  private Molva() {}

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Molva " + Molva.class.getPackage().getImplementationVersion()};
    }
  }

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Molva())
            .setCaseInsensitiveEnumValuesAllowed(true)
            // A text may well start with a handle.
            .setExpandAtFiles(false)
            .setExecutionExceptionHandler((failure, command, parsed) -> report(failure))
            .execute(arguments));
  }

  static int report(Exception failure) {
    for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
      if (cause instanceof Stdout.Failure output) {
        if (!output.isBrokenPipe()) {
          System.err.println("molva: " + cause.getMessage());
        }
        return FAILED;
      }
      if (cause instanceof SetupException
          || cause instanceof ConfigException
          || cause instanceof BadRecordException
          || (cause instanceof ApiException && cause == failure)) {
        System.err.println("molva: " + cause.getMessage());
        return BAD_SETUP;
      }
    }
    ExceptionUtils.printRootCauseStackTrace(failure);
    System.err.println("molva: stopped: " + rootMessage(failure));
    return FAILED;
  }

  static String rootMessage(Throwable failure) {
    return ExceptionUtils.getRootCauseMessage(failure);
  }
}
