package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.lexicon.Table;
import dev.molva.lexicon.Vote;
import dev.molva.lexicon.Vote.Weights;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lexicon",
    description = "Makes sentiment lexicons.",
    subcommands = LexiconCommand.Merge.class)
final class LexiconCommand {

  @Command(
      name = "merge",
      description = "Prints the entries that enough of the given lexicons agree on, for --lexicon.")
  static final class Merge implements Runnable {
    @Parameters(paramLabel = "FILE", arity = "1..*", description = "Lines of term, tab and score.")
    List<Path> files;

    @Option(
        names = "--minimum",
        paramLabel = "N",
        description = "How many of them must list an entry (default: 4).")
    int minimum = 4;

    @Option(
        names = "--weights",
        paramLabel = "equal|counts|scaled",
        description =
            "equal gives CLex, every entry 3 or -3 (the default). counts gives WCLex: the number of"
                + " files that list the entry. scaled maps that number onto 2 to 5.")
    Weights weights = Weights.EQUAL;

    @Option(names = "--any-script", description = "Keep entries that are not in Cyrillic.")
    boolean anyScript;

    @Override
    public void run() {
      if (minimum < 1 || minimum > files.size()) {
        throw new SetupException(
            "--minimum is "
                + minimum
                + ", but must be from 1 to the number of files, "
                + files.size());
      }
      Map<String, Double> merged =
          Vote.merge(files.stream().map(Table::read).toList(), minimum, weights, anyScript);
      try (Stdout out = new Stdout()) {
        merged.forEach(
            (term, value) ->
                out.line(
                    term + "\t" + BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()));
      }
      long positive = merged.values().stream().filter(value -> value > 0).count();
      System.err.println(
          "Entries: "
              + positive
              + " positive, "
              + (merged.size() - positive)
              + " negative."
              + (merged.isEmpty() && !anyScript
                  ? " Only Cyrillic ones count without --any-script."
                  : ""));
    }
  }
}
