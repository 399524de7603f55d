package dev.molva.serde;

import dev.molva.SetupException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.ssl.DefaultSslEngineFactory;
import org.jspecify.annotations.Nullable;

/** A registry's credentials and TLS, from Confluent's properties. No message quotes a secret. */
final class RegistryAccess {
  private static final String PREFIX = "schema.registry.";
  private static final String USER_INFO = "basic.auth.user.info";
  private static final String BASIC_SOURCE = "basic.auth.credentials.source";
  private static final String TOKEN = "bearer.auth.token";
  private static final String BEARER_SOURCE = "bearer.auth.credentials.source";
  private static final ConfigDef TLS = new ConfigDef().withClientSslSupport();

  /** Confluent's client takes its credentials with the prefix or without. */
  static final Set<String> KEYS =
      Stream.concat(
              Stream.of(USER_INFO, BASIC_SOURCE, TOKEN, BEARER_SOURCE)
                  .flatMap(key -> Stream.of(key, PREFIX + key)),
              TLS.names().stream().map(key -> PREFIX + key))
          .collect(Collectors.toUnmodifiableSet());

  private final Map<String, String> properties;

  RegistryAccess(Map<String, String> properties) {
    this.properties = properties;
  }

  private @Nullable String get(String key) {
    String value = properties.getOrDefault(PREFIX + key, properties.get(key));
    return value == null || value.isBlank() ? null : value.strip();
  }

  private String source(String key, String... supported) {
    String source = Optional.ofNullable(get(key)).orElse(supported[0]).toUpperCase(Locale.ROOT);
    if (!Set.of(supported).contains(source)) {
      throw new SetupException(
          "%s must be %s; for another, use Confluent's own serde through molva.serde"
              .formatted(key, String.join(" or ", supported)));
    }
    return source;
  }

  /**
   * The value of the Authorization header, if there is to be one.
   *
   * @param urlUserInfo what stands before the @ in the URL
   */
  @Nullable String authorization(@Nullable String urlUserInfo) {
    source(BEARER_SOURCE, "STATIC_TOKEN");
    String userInfo = get(USER_INFO);
    if (source(BASIC_SOURCE, "URL", "USER_INFO", "SASL_INHERIT").equals("SASL_INHERIT")) {
      userInfo = jaasOption("username") + ":" + jaasOption("password");
    } else if (userInfo == null && urlUserInfo != null) {
      userInfo = percentDecoded(urlUserInfo);
    }
    if (userInfo != null) {
      return "Basic "
          + Base64.getEncoder().encodeToString(userInfo.getBytes(StandardCharsets.UTF_8));
    }
    String token = get(TOKEN);
    // Java would refuse such a header in a message that quotes it.
    if (token != null && !token.matches("[!-~]+")) {
      throw new SetupException(TOKEN + " must be ASCII, with no spaces or line breaks");
    }
    return token == null ? null : "Bearer " + token;
  }

  private static String percentDecoded(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private String jaasOption(String name) {
    Matcher option =
        Pattern.compile("\\s" + name + "\\s*=\\s*([\"'])((?:\\\\.|(?!\\1).)*+)\\1")
            .matcher(properties.getOrDefault(SaslConfigs.SASL_JAAS_CONFIG, ""));
    if (!option.find()) {
      throw new SetupException(
          "SASL_INHERIT needs a quoted " + name + " in " + SaslConfigs.SASL_JAAS_CONFIG);
    }
    return option.group(2).replaceAll("\\\\(.)", "$1");
  }

  /** Built by Kafka's own code, so that stores and PEM work as they do for the brokers. */
  Optional<SSLContext> tls() {
    Map<String, String> given = new HashMap<>();
    for (String key : TLS.names()) {
      if (properties.containsKey(PREFIX + key)) {
        given.put(key, properties.get(PREFIX + key));
      }
    }
    if (given.isEmpty()) {
      return Optional.empty();
    }
    try (DefaultSslEngineFactory factory = new DefaultSslEngineFactory()) {
      factory.configure(TLS.parse(given));
      return Optional.of(factory.sslContext());
    } catch (KafkaException e) {
      throw new SetupException(
          "Cannot use schema.registry.ssl.*: %s (%s)"
              .formatted(e.getMessage(), ExceptionUtils.getRootCauseMessage(e)));
    }
  }
}
