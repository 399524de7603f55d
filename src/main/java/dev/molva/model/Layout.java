package dev.molva.model;

/** How a batch's texts are laid out for a network. */
enum Layout {
  /** Texts of one length, so that nothing about a batch can reach a text's score. For a CPU. */
  EVEN,
  /** Texts of any lengths, end to end. Only CUDA has the attention kernel for it. */
  PACKED,
  /** Texts padded to the longest, with a mask. For a user's own export on CUDA. */
  PADDED
}
