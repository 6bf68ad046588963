package org.airgraph.loader.read;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/** Parses XML that may come from anyone: no document type is read and no entity resolved. */
final class Xml {
  /** Reads an element from its start tag on. */
  interface ElementReader {
    void read(XMLStreamReader xml) throws XMLStreamException;
  }

  private Xml() {}

  static void parse(InputStream bytes, String source, ElementReader root) throws IOException {
    XMLInputFactory factory = new InputFactoryImpl();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // A lazy parser would report faults in text as unchecked exceptions.
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    try (bytes) {
      XMLStreamReader xml = factory.createXMLStreamReader(bytes);
      for (boolean atRoot = true; xml.hasNext(); ) {
        if (xml.next() == XMLStreamReader.START_ELEMENT && atRoot) {
          atRoot = false;
          root.read(xml);
        }
      }
    } catch (XMLStreamException malformed) {
      Location at = malformed.getLocation();
      String cause = String.valueOf(malformed.getMessage()).lines().findFirst().orElse("");
      if (cause.startsWith("General entity reference")) {
        cause = "it uses an entity, and none but the five predefined ones is ever resolved.";
      }
      throw Input.error(
          source, at == null ? 1 : at.getLineNumber(), "the XML cannot be read: " + cause);
    }
  }

  /** The value of an attribute in any namespace; empty if there is none. */
  static String attribute(XMLStreamReader xml, String name) {
    for (int index = 0; index < xml.getAttributeCount(); index++) {
      if (xml.getAttributeLocalName(index).equals(name)) {
        return xml.getAttributeValue(index);
      }
    }
    return "";
  }

  /** Refuses an element that lies too deep to be data. */
  static void checkDepth(XMLStreamReader xml, int depth, String source) {
    if (depth > NestedTables.MAX_DEPTH) {
      throw Input.error(
          source,
          xml.getLocation().getLineNumber(),
          "it is nested deeper than the limit of " + NestedTables.MAX_DEPTH + " levels.");
    }
  }
}
