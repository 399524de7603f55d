package dev.molva.cli;

import picocli.CommandLine.Command;

@Command(name = "lemmatize")
final class Lemmatize {}
