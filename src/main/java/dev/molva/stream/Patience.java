package dev.molva.stream;

record Patience(Runnable pause, Runnable resume) {}
