package dev.molva.serde;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molva.BadRecordException;
import dev.molva.BadRecordException.Code;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The one JSON mapper for records. */
public final class Json {
  private static final int DEEPEST_NESTING = 64;

  public static final ObjectMapper MAPPER =
      new ObjectMapper(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(DEEPEST_NESTING).build())
                  .disable(JsonFactory.Feature.CHARSET_DETECTION)
                  .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private Json() {}

  public static byte[] bytes(JsonNode json) {
    try {
      return MAPPER.writeValueAsBytes(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Parses a user's record. */
  public static JsonNode parse(byte[] bytes) {
    try {
      return MAPPER.readTree(bytes);
    } catch (IOException e) {
      throw malformed(e);
    }
  }

  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (IOException e) {
      throw malformed(e);
    }
  }

  /** Jackson's own message is dropped, because it quotes the input. */
  public static BadRecordException malformed(IOException cause) {
    if (cause instanceof StreamConstraintsException) {
      return new BadRecordException(
          Code.MALFORMED,
          "JSON nested over " + DEEPEST_NESTING + " deep, or with an overlong name or number");
    }
    JsonLocation place = cause instanceof JacksonException json ? json.getLocation() : null;
    return new BadRecordException(
        Code.MALFORMED,
        "not valid UTF-8 JSON" + (place == null ? "" : " near column " + place.getColumnNr()));
  }
}
