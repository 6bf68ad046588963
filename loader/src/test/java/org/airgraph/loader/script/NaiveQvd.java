package org.airgraph.loader.script;

import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Takes a QVD apart in the plainest way, sharing no code with the product's reader or writer. */
final class NaiveQvd {
  private final Element header;
  private final List<Element> fields;
  private final byte[] body;

  NaiveQvd(Path file) throws Exception {
    byte[] bytes = Files.readAllBytes(file);
    int end = indexOfZero(bytes, 0);
    String xml = new String(bytes, 0, end, StandardCharsets.UTF_8);
    header =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)))
            .getDocumentElement();
    NodeList all = header.getElementsByTagName("QvdFieldHeader");
    fields = IntStream.range(0, all.getLength()).mapToObj(i -> (Element) all.item(i)).toList();
    body = Arrays.copyOfRange(bytes, end + 1, bytes.length);
  }

  /** All that the header says of the table's content, as opposed to its layout and origin. */
  List<String> facts() {
    List<String> facts = new ArrayList<>();
    for (String name : List.of("Compression", "RecordByteSize", "NoOfRecords", "Length")) {
      facts.add(name + "=" + child(header, name));
    }
    for (Element field : fields) {
      for (String name : List.of("FieldName", "Bias", "NoOfSymbols")) {
        facts.add(name + "=" + child(field, name));
      }
    }
    facts.add("bits=" + fields.stream().mapToInt(field -> integer(field, "BitWidth")).sum());
    return facts;
  }

  /** The bytes of each symbol, field after field. */
  List<byte[]> symbols() {
    List<byte[]> symbols = new ArrayList<>();
    for (Element field : fields) {
      int end = integer(field, "Offset") + integer(field, "Length");
      for (int at = integer(field, "Offset"), next; at < end; at = next) {
        next = at + 1 + Integer.BYTES * (body[at] % 4);
        next = body[at] < 4 ? next : indexOfZero(body, next) + 1;
        symbols.add(Arrays.copyOfRange(body, at, next));
      }
    }
    return symbols;
  }

  /** All bytes from the start of the row index on. */
  byte[] rows() {
    return Arrays.copyOfRange(body, integer(header, "Offset"), body.length);
  }

  /** The same with the bits of each field moved to where another file has them. */
  byte[] rowsLaidOutAs(NaiveQvd other) {
    BitSet own = BitSet.valueOf(rows());
    BitSet moved = new BitSet();
    int recordBits = Byte.SIZE * integer(header, "RecordByteSize");
    int end = recordBits * integer(header, "NoOfRecords");
    for (int index = 0; index < fields.size(); index++) {
      int from = integer(fields.get(index), "BitOffset");
      int width = integer(fields.get(index), "BitWidth");
      int to = integer(other.fields.get(index), "BitOffset");
      for (int record = 0; record < end; record += recordBits) {
        for (int bit = 0; bit < width; bit++) {
          if (own.get(record + from + bit)) {
            moved.set(record + to + bit);
          }
        }
      }
    }
    return Arrays.copyOf(moved.toByteArray(), rows().length);
  }

  private static int indexOfZero(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] != 0) {
      at++;
    }
    return at;
  }

  private static String child(Element parent, String name) {
    NodeList children = parent.getChildNodes();
    return IntStream.range(0, children.getLength())
        .mapToObj(children::item)
        .filter(node -> node.getNodeName().equals(name))
        .findFirst()
        .orElseThrow()
        .getTextContent();
  }

  private static int integer(Element parent, String name) {
    return Integer.parseInt(child(parent, name));
  }
}
