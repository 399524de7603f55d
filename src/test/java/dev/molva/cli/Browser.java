package dev.molva.cli;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium that can reach nothing but this machine's loopback address. */
final class Browser implements AutoCloseable {
  private static final File CHROMIUM =
      new File(System.getProperty("molva.chromium", "/usr/bin/chromium"));
  private static final File DRIVER =
      new File(System.getProperty("molva.chromedriver", "/usr/bin/chromedriver"));

  private final ChromeDriver driver;

  /** Skips the test if there is no Chromium, unless one is required. */
  Browser(Path profile) {
    boolean installed = CHROMIUM.canExecute() && DRIVER.canExecute();
    String missing =
        "Browser tests need %s and %s (Debian: apt install chromium chromium-driver)"
            .formatted(CHROMIUM, DRIVER);
    if (!installed && "required".equals(System.getProperty("molva.browser"))) {
      throw new IllegalStateException(missing);
    }
    assumeTrue(installed, missing);
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(CHROMIUM)
            .addArguments(
                "--headless=new",
                // Containers seldom allow the sandbox, or give /dev/shm room.
                "--no-sandbox",
                "--disable-dev-shm-usage",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
                "--accept-lang=en-GB",
                "--user-data-dir=" + profile);
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.ALL.getName()));
    // With both programs named, Selenium Manager, which downloads and reports, is never run.
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(DRIVER).build(), options);
  }

  /** A fresh page, with no choices kept from an earlier one. */
  void open(String url, int width) {
    driver.get("about:blank");
    driver.executeCdpCommand(
        "Storage.clearDataForOrigin",
        Map.of("origin", url.replaceFirst("/#.*", ""), "storageTypes", "local_storage,cookies"));
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    errors();
    driver.get(url);
  }

  /** Waits until the page meets the assertions. */
  static void soon(ThrowingRunnable assertions) {
    await().atMost(Duration.ofSeconds(60)).ignoreExceptions().untilAsserted(assertions);
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  void click(String selector) {
    soon(() -> find(selector).click());
  }

  /** {@code share} is how far across the element the click is, from 0 to 1. */
  void clickAcross(String selector, double share) {
    WebElement element = find(selector);
    int fromCentre = (int) ((share - 0.5) * element.getRect().getWidth());
    new Actions(driver).moveToElement(element, fromCentre, 0).click().perform();
  }

  /** From the element's centre to the right. */
  void drag(String selector, int pixels) {
    new Actions(driver).dragAndDropBy(find(selector), pixels, 0).perform();
  }

  List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return ((List<?>) driver.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }

  Object evaluate(String expression) {
    return driver.executeScript("return " + expression);
  }

  /** Script errors, failed requests and breaches of the security policy since the last call. */
  List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(entry -> entry.getLevel().equals(Level.SEVERE))
        .map(LogEntry::getMessage)
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }
}
