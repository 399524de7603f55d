package dev.molva.cli;

import picocli.CommandLine.Command;

@Command(name = "replay")
final class Replay {}
