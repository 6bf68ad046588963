package org.airgraph.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.airgraph.testing.NpmPackage;
import org.airgraph.testing.TestFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Qlik's own client, unchanged, against the server. */
class EnigmaTest {
  @Test
  void enigmaLoadsAScriptAndReadsCubesAndLists(@TempDir Path folder) throws Exception {
    Path modules = NpmPackage.install("enigma.js@2.15.0", "ws@8.23.0");
    Path script =
        TestFiles.project("explorer/src/test/resources/org/airgraph/explorer/enigma-client.js");
    Path log = folder.resolve("log");
    try (Served served = new Served(Served.SUPPLIERS)) {
      ProcessBuilder node =
          new ProcessBuilder("node", script.toString(), served.explorer.socketAddress().toString());
      node.environment().put("NODE_PATH", modules.toString());
      Process process = node.redirectErrorStream(true).redirectOutput(log.toFile()).start();
      process.waitFor(2, TimeUnit.MINUTES);
      process.destroy();
      assertThat(Files.readString(log)).endsWith("all passed\n");
    }
  }
}
