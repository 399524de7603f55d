package dev.molva.stream;

import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * What one input record became, ready to be written.
 *
 * @param version null if the record was rejected
 */
record Output(byte @Nullable [] key, byte[] value, Headers headers, @Nullable Version version) {}
