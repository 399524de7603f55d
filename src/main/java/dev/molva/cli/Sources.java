package dev.molva.cli;

import dev.molva.SetupException;
import dev.molva.Utf8File;
import dev.molva.serde.RegistryClient;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.streams.StreamsConfig;
import org.jspecify.annotations.Nullable;

/** Merges the places that settings come from: a file, then the environment, then options. */
final class Sources {
  private static final String ENVIRONMENT_PREFIX = "MOLVA_";
  private static final String PROVIDERS = AbstractConfig.CONFIG_PROVIDERS_CONFIG;
  private static final String CLIENT_PREFIX =
      "^((main\\.|restore\\.|global\\.)?consumer|producer|admin)\\.";

  /** Kubernetes sets these for a Service named molva. */
  private static final String SERVICE_LINK = "MOLVA_(SERVICE_.*|PORT(_.*)?)";

  private Sources() {}

  /** Values may be secrets, so no message quotes one. */
  static Map<String, String> merge(
      @Nullable Path file, Map<String, String> environment, Map<String, String> options) {
    Map<String, String> merged = new HashMap<>();
    if (file != null) {
      Properties properties = new Properties();
      try {
        properties.load(new StringReader(Utf8File.read(file)));
      } catch (IOException | IllegalArgumentException e) {
        throw new SetupException("Cannot read " + file + " as properties: " + e, e);
      }
      properties.forEach((key, value) -> merged.put(key.toString(), value.toString().strip()));
    }
    environment.forEach(
        (name, value) -> {
          if (name.startsWith(ENVIRONMENT_PREFIX) && !name.matches(SERVICE_LINK)) {
            merged.put(keyOf(name), value);
          }
        });
    merged.putAll(options);
    // A user's own serde takes keys that only it knows.
    boolean ownSerde = merged.containsKey(Setting.SERDE.key);
    for (String key : merged.keySet()) {
      if (!isKnown(key) && (!ownSerde || key.startsWith(Setting.PREFIX))) {
        throw unknown(key);
      }
    }
    return withProvidedValues(merged);
  }

  /** The second line of a password or a PEM key, if its backslash is missing, is read as a key. */
  private static SetupException unknown(String key) {
    String nearest = nearest(key);
    if (key.matches("[a-zA-Z][a-z]*([._-][a-zA-Z][a-z]*)+|[a-z]{1,10}")
        || LevenshteinDistance.getDefaultInstance().apply(key, nearest) <= key.length() / 4) {
      return new SetupException("Unknown setting " + key + ". Did you mean " + nearest + "?");
    }
    return new SetupException(
        "A setting has an unknown name of %d characters, not shown in case it is part of a secret."
                .formatted(key.length())
            + " A value that goes on to another line needs a backslash before the break.");
  }

  /** Resolves ${file:/path:key} and the like, as Kafka's clients do, for every setting. */
  private static Map<String, String> withProvidedValues(Map<String, String> merged) {
    if (!merged.containsKey(PROVIDERS)) {
      return merged;
    }
    Map<String, String> resolved =
        new HashMap<>(new AbstractConfig(new ConfigDef(), merged, false).originalsStrings());
    resolved.keySet().removeIf(key -> key.startsWith(PROVIDERS));
    return resolved;
  }

  /** MOLVA_MODEL is molva.model, and MOLVA_BOOTSTRAP_SERVERS is bootstrap.servers. */
  private static String keyOf(String variable) {
    String key =
        variable.substring(ENVIRONMENT_PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '.');
    return isOwn(Setting.PREFIX + key) ? Setting.PREFIX + key : key;
  }

  private static boolean isOwn(String key) {
    return Arrays.stream(Setting.values()).anyMatch(setting -> setting.key.equals(key));
  }

  private static boolean isKnown(String key) {
    return isOwn(key)
        || key.startsWith(StreamsConfig.TOPIC_PREFIX)
        || key.startsWith(PROVIDERS)
        || allKeys().contains(key.replaceFirst(CLIENT_PREFIX, ""));
  }

  private static String nearest(String key) {
    LevenshteinDistance distance = LevenshteinDistance.getDefaultInstance();
    return Collections.min(
        allKeys(),
        Comparator.comparingInt(
            known ->
                Math.min(distance.apply(key, known), distance.apply(Setting.PREFIX + key, known))));
  }

  private static Set<String> allKeys() {
    Set<String> keys = new TreeSet<>(RegistryClient.KEYS);
    Arrays.stream(Setting.values()).forEach(setting -> keys.add(setting.key));
    keys.addAll(StreamsConfig.configDef().names());
    keys.addAll(ConsumerConfig.configNames());
    keys.addAll(ProducerConfig.configNames());
    keys.addAll(AdminClientConfig.configNames());
    return keys;
  }
}
