package dev.molva.cli;

import picocli.CommandLine.Command;

@Command(name = "lexicon")
final class LexiconCommand {}
