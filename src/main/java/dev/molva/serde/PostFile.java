package dev.molva.serde;

/** Use {@link Values#LARGEST_RECORD_BYTES}. */
public final class PostFile {
  public static final int LARGEST_RECORD_BYTES = Values.LARGEST_RECORD_BYTES;

  private PostFile() {}
}
