package dev.molva.web;

/** An HTTP answer. */
record Response(int status, String contentType, String body) {
  static Response text(int status, String body) {
    return new Response(status, "text/plain; charset=utf-8", body + "\n");
  }
}
