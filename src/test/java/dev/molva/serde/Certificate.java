package dev.molva.serde;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/**
 * A fresh self-signed certificate for 127.0.0.1, which servers and clients both show and trust.
 *
 * @param store a PKCS12 file with the key and the certificate
 */
public record Certificate(Path store, String pem, String keyPem, SSLContext context) {
  public static final String PASSWORD = "store-hunter2";

  public static Certificate make(Path folder) throws Exception {
    Path file = folder.resolve("store.p12");
    ProcessBuilder keytool =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    keytool.command().addAll(List.of("-genkeypair", "-keyalg", "EC", "-alias", "own"));
    keytool.command().addAll(List.of("-dname", "CN=test", "-ext", "SAN=IP:127.0.0.1"));
    keytool.command().addAll(List.of("-keystore", file.toString(), "-storepass", PASSWORD));
    assertThat(keytool.start().waitFor()).isZero();

    KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(store, PASSWORD.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
    return new Certificate(
        file,
        pem("CERTIFICATE", store.getCertificate("own").getEncoded()),
        pem("PRIVATE KEY", store.getKey("own", PASSWORD.toCharArray()).getEncoded()),
        context);
  }

  private static String pem(String kind, byte[] bytes) {
    return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----"
        .formatted(kind, Base64.getEncoder().encodeToString(bytes));
  }
}
