package dev.molva.model;

import dev.molva.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Pattern;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;

/** Downloads a checkpoint from the Hugging Face hub, once. */
final class Hub {
  static final Pattern ID = Pattern.compile("\\w[\\w.-]*/\\w[\\w.-]*");

  private final String id;
  private final Map<String, String> environment;

  /** Honours {@code HF_ENDPOINT} and {@code HF_TOKEN}, as the hub's own clients do. */
  Hub(String id, Map<String, String> environment) {
    this.id = id;
    this.environment = environment;
  }

  Path folder() {
    return Cache.folder("hub/" + id, this::download);
  }

  private void download(Path folder) {
    HttpClient client =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NORMAL)
            .proxy(ProxySelector.getDefault())
            .connectTimeout(Duration.ofSeconds(20))
            .build();
    if (!fetch(client, ModelFolder.CONFIG, folder)) {
      throw new SetupException(
          "No folder is named "
              + id
              + ", and the hub gives no such model (HF_TOKEN opens private"
              + " ones)");
    }
    fetch(client, ModelFolder.TOKENIZER_CONFIG, folder);
    boolean tokenizer =
        fetch(client, ModelFolder.TOKENIZER, folder)
            || fetch(client, ModelFolder.VOCABULARY, folder);
    if (!tokenizer
        || !(fetch(client, ModelFolder.WEIGHTS, folder)
            || fetch(client, ModelFolder.EXPORT, folder))) {
      throw ModelFolder.needsConversion(
          id, tokenizer ? ModelFolder.WEIGHTS : ModelFolder.TOKENIZER);
    }
  }

  /** Returns false if the hub has no such file for this user. */
  private boolean fetch(HttpClient client, String file, Path folder) {
    String endpoint = environment.getOrDefault("HF_ENDPOINT", "https://huggingface.co");
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(endpoint + "/" + id + "/resolve/main/" + file))
            .timeout(Duration.ofMinutes(5));
    if (environment.containsKey("HF_TOKEN")) {
      request.header("Authorization", "Bearer " + environment.get("HF_TOKEN"));
    }
    try {
      HttpResponse<InputStream> response =
          client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
      try (InputStream body = response.body()) {
        int status = response.statusCode();
        if (status == 401 || status == 403 || status == 404) {
          return false;
        }
        if (status != 200) {
          throw new IOException("HTTP status " + status);
        }
        long size = response.headers().firstValueAsLong("Content-Length").orElse(-1);
        try (InputStream watched = ProgressBar.wrap(body, progress(file, size))) {
          Files.copy(watched, folder.resolve(file));
        }
        return true;
      }
    } catch (IOException | InterruptedException e) {
      throw new SetupException(
          "Cannot download " + file + " of " + id + " from " + endpoint + ": " + e, e);
    }
  }

  private static ProgressBarBuilder progress(String file, long size) {
    return new ProgressBarBuilder()
        .setTaskName(file)
        .setInitialMax(size)
        .setUnit(" KiB", 1024)
        .setStyle(ProgressBarStyle.ASCII)
        .setMaxRenderedLength(100);
  }
}
