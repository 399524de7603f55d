package dev.molva.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import dev.molva.SetupException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/**
 * Who may ask. With a token, those who show it. Without one the server is on loopback, where the
 * danger is another site's page in the user's own browser.
 */
final class Access {
  private static final Pattern TOKEN = Pattern.compile("[!-~]{16,}");
  private static final Pattern LOOPBACK_NAME =
      Pattern.compile("([a-z0-9.-]+\\.)?localhost|127(\\.\\d{1,3}){3}|\\[[0:]+1]");
  private static final String COOKIE = "molva_session=";
  private static final Duration SESSION = Duration.ofDays(365);

  private final String token;
  private final String host;

  /** An empty token is none. */
  Access(InetSocketAddress address, String token) {
    this.token = token;
    host = address.getHostString().toLowerCase(Locale.ROOT);
    if (address.isUnresolved()) {
      throw new SetupException("molva.http.host is " + host + ", which has no address");
    }
    if (token.isEmpty() && !address.getAddress().isLoopbackAddress()) {
      throw new SetupException(
          "Listening on %s lets other machines in, so set molva.http.token (MOLVA_HTTP_TOKEN) to a secret, such as the output of: openssl rand -hex 24"
              .formatted(host));
    }
    if (!token.isEmpty() && !TOKEN.matcher(token).matches()) {
      throw new SetupException(
          "molva.http.token must be at least 16 ASCII characters, with no spaces");
    }
  }

  /** True if no token is needed, or it came as a bearer's, as a Basic password, or as a session. */
  boolean admits(HttpExchange exchange) {
    Headers headers = exchange.getRequestHeaders();
    return token.isEmpty()
        || same(token, credential(header(exchange, "Authorization")))
        || headers.getOrDefault("Cookie", List.of()).stream()
            .flatMap(cookies -> Arrays.stream(cookies.split(";")))
            .anyMatch(cookie -> same(sessionCookie(), cookie.strip()));
  }

  void requireToken(HttpExchange exchange) {
    if (!admits(exchange)) {
      throw new Refusal(challenge(exchange), "Send the token: Authorization: Bearer TOKEN");
    }
  }

  /** Returns the status that goes with the challenge. */
  static int challenge(HttpExchange exchange) {
    exchange.getResponseHeaders().set("WWW-Authenticate", "Bearer realm=\"Molva\"");
    return 401;
  }

  /**
   * Refuses what another site has made a browser send. Such a site either asks across origins, or
   * has pointed its own name at 127.0.0.1, and then that name is in the Host header.
   */
  void requireOwnPage(HttpExchange exchange) {
    String authority = header(exchange, "Host").toLowerCase(Locale.ROOT);
    String name = authority.replaceFirst(":\\d*$", "");
    if (token.isEmpty() && !name.equals(host) && !LOOPBACK_NAME.matcher(name).matches()) {
      throw new Refusal(403, "Open the dashboard as localhost, or set molva.http.token");
    }
    // Browsers send this to loopback and over HTTPS. Unlike Host, no proxy rewrites it.
    String site = header(exchange, "Sec-Fetch-Site");
    String origin = header(exchange, "Origin");
    if (site.isEmpty()
        ? !origin.isEmpty() && !origin.endsWith("//" + authority)
        : site.endsWith("-site")) {
      throw new Refusal(403, "Only the dashboard's own page may ask this");
    }
  }

  /** Gives the browser a cookie that stands for the token, and that no script can read. */
  void signIn(HttpExchange exchange, String offered) {
    if (token.isEmpty() || !same(token, offered)) {
      throw new Refusal(challenge(exchange), "That is not the token");
    }
    String secure = header(exchange, "Origin").startsWith("https:") ? "; Secure" : "";
    exchange
        .getResponseHeaders()
        .set(
            "Set-Cookie",
            "%s; Path=/; Max-Age=%s; HttpOnly; SameSite=Lax%s"
                .formatted(sessionCookie(), SESSION.toSeconds(), secure));
  }

  private String sessionCookie() {
    return COOKIE + new HmacUtils(HmacAlgorithms.HMAC_SHA_256, token).hmacHex(COOKIE);
  }

  private static String credential(String authorization) {
    String[] parts = authorization.split(" +", 2);
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Basic")) {
      try {
        String pair = new String(Base64.getDecoder().decode(parts[1]), UTF_8);
        return pair.substring(pair.indexOf(':') + 1);
      } catch (IllegalArgumentException e) {
        return "";
      }
    }
    return parts.length == 2 && parts[0].equalsIgnoreCase("Bearer") ? parts[1] : "";
  }

  /** Takes a time that says nothing about the secret. */
  private static boolean same(String secret, String offered) {
    return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
  }

  static String header(HttpExchange exchange, String name) {
    return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "");
  }
}
