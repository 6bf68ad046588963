package org.airgraph.orient;

import com.orientechnologies.orient.server.OServer;
import com.orientechnologies.orient.server.network.protocol.binary.ONetworkProtocolBinary;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.logging.Level;
import java.util.logging.Logger;

/** An OrientDB server with default settings: {@code FOLDER PORT PASSWORD}, on loopback. */
final class PlainServer {
  private PlainServer() {}

  public static void main(String[] arguments) throws Exception {
    System.setProperty("ORIENTDB_HOME", arguments[0]);
    Logger.getLogger("").setLevel(Level.OFF);
    OServer.startFromStreamConfig(
        new ByteArrayInputStream(
            """
            <orient-server>
              <network>
                <protocols><protocol name="binary" implementation="%s"/></protocols>
                <listeners><listener protocol="binary" ip-address="127.0.0.1" port-range="%s-%2$s"/></listeners>
              </network>
              <users><user name="root" password="%s" resources="*"/></users>
              <properties><entry name="storage.diskCache.bufferSize" value="256"/></properties>
            </orient-server>
            """
                .formatted(ONetworkProtocolBinary.class.getName(), arguments[1], arguments[2])
                .getBytes(StandardCharsets.UTF_8)));
    JavaProcess.reportReadyAndWait();
  }
}
