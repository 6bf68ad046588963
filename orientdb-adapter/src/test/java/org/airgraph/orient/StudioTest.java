package org.airgraph.orient;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StudioTest {
  @TempDir Path folder;

  private static HttpResponse<String> get(URI address, String account) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address).version(HttpClient.Version.HTTP_1_1);
    if (!account.isEmpty()) {
      request.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(account.getBytes(StandardCharsets.UTF_8)));
    }
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  @Test
  void servesTheGraphToThoseWithThePassword() throws Exception {
    GraphStore store = Graphs.write(folder, Graphs.SUPPLIERS);
    String fingerprint = store.fingerprint();

    try (Studio studio = store.startStudio()) {
      URI query = studio.address().resolve("/query/airgraph/sql/select%20from%20supName");
      try (InputStream page = new GZIPInputStream(studio.address().toURL().openStream())) {
        assertThat(page).asString(StandardCharsets.UTF_8).contains("OrientDB Studio");
      }
      assertThat(get(studio.address().resolve("/listDatabases"), "").body()).contains("airgraph");
      assertThat(get(query, "root:" + studio.password()).body()).contains("Acme", "#71:0");
      for (String account : List.of("", "root:root", "admin:admin", "guest:")) {
        assertThat(get(query, account).statusCode()).as(account).isEqualTo(401);
      }
      assertThat(Graphs.differences(store, Graphs.SUPPLIERS)).isEmpty();
    }

    assertThat(store.isUnchangedSince(fingerprint)).isTrue();
    assertThat(store.stamp()).isEqualTo(Graphs.FIRST);
  }
}
