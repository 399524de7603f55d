package dev.molva;

import java.util.Locale;

/** One record is at fault. It is set aside with the reason, and the work goes on. */
public final class BadRecordException extends RuntimeException {
  /** The kinds that are counted, and that consumers of the rejected topic can branch on. */
  public enum Code {
    /** Neither JSON nor framed Avro, or cut short. */
    MALFORMED,
    /** Avro under a schema id that the registry does not have. */
    UNKNOWN_SCHEMA,
    /** Readable, but a field is missing or has an impossible value. */
    INVALID,
    TOO_LARGE,
    /** The model fails on this post every time, while it scores others. */
    UNSCORABLE;

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Code code;

  /** The reason may reach a log, so it never quotes a post's text. */
  public BadRecordException(Code code, String reason) {
    super(reason, null, false, false);
    this.code = code;
  }

  public Code code() {
    return code;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
