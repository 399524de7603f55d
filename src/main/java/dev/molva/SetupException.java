package dev.molva;

/** A wrong option, file or environment. It stops the start; its message tells the user the cure. */
public final class SetupException extends RuntimeException {
  public SetupException(String message) {
    super(message);
  }

  public SetupException(String message, Throwable cause) {
    super(message, cause);
  }
}
