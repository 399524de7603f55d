package dev.molva.web;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.molva.serde.Json;
import java.io.IOException;
import java.io.Writer;

/** An HTTP answer. Its body is sent as it is written, so it may be of any size. */
record Response(int status, String contentType, Body body) {
  /** Writes a record's components, and not what a method such as {@code isZero} derives. */
  private static final ObjectMapper ANSWERS =
      Json.MAPPER.copy().setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);

  interface Body {
    void writeTo(Writer out) throws IOException;
  }

  Response(int status, String contentType, String body) {
    this(status, contentType, out -> out.write(body));
  }

  static Response text(int status, String body) {
    return new Response(status, "text/plain; charset=utf-8", body + "\n");
  }

  static Response json(Object body) {
    return new Response(
        200, "application/json", out -> out.write(ANSWERS.writeValueAsString(body)));
  }
}
