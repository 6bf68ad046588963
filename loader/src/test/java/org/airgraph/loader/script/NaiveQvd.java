package org.airgraph.loader.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Decodes a QVD in the plainest way, sharing no code with the product's reader or writer. */
record NaiveQvd(List<String> names, List<List<Symbol>> rows, int unusedBits, int trailingBytes) {
  private static final int SAMPLE_ROWS = 300;

  /** Either part may be null. */
  record Symbol(Double number, String text) {}

  static NaiveQvd read(Path file) throws Exception {
    byte[] bytes = Files.readAllBytes(file);
    int body = indexOfZero(bytes, 0) + 1;
    String xml = new String(bytes, 0, body - 1, StandardCharsets.UTF_8);
    Element root =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)))
            .getDocumentElement();
    int size = integer(root, "RecordByteSize");
    int start = body + integer(root, "Offset");
    List<BigInteger> records = new ArrayList<>();
    List<List<Symbol>> rows = new ArrayList<>();
    for (int row = 0; row < Math.min(SAMPLE_ROWS, integer(root, "NoOfRecords")); row++) {
      byte[] bigEndian = new byte[size];
      for (int i = 0; i < size; i++) {
        bigEndian[size - 1 - i] = bytes[start + row * size + i];
      }
      records.add(new BigInteger(1, bigEndian));
      rows.add(new ArrayList<>());
    }
    List<String> names = new ArrayList<>();
    int unusedBits = 8 * size;
    NodeList fields = root.getElementsByTagName("QvdFieldHeader");
    for (int i = 0; i < fields.getLength(); i++) {
      Element field = (Element) fields.item(i);
      names.add(child(field, "FieldName"));
      List<Symbol> symbols =
          symbols(bytes, body + integer(field, "Offset"), integer(field, "Length"));
      assertThat(symbols).hasSize(integer(field, "NoOfSymbols"));
      int offset = integer(field, "BitOffset");
      int width = integer(field, "BitWidth");
      int bias = integer(field, "Bias");
      unusedBits -= width;
      for (int row = 0; row < rows.size(); row++) {
        int index =
            records.get(row).shiftRight(offset).mod(BigInteger.TWO.pow(width)).intValue() + bias;
        rows.get(row).add(index < 0 ? null : symbols.get(index));
      }
    }
    return new NaiveQvd(names, rows, unusedBits, bytes.length - start - integer(root, "Length"));
  }

  private static List<Symbol> symbols(byte[] bytes, int offset, int length) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN);
    List<Symbol> symbols = new ArrayList<>();
    while (buffer.hasRemaining()) {
      int type = buffer.get();
      Double number =
          switch (type) {
            case 1, 5 -> Double.valueOf(buffer.getInt());
            case 2, 6 -> Double.valueOf(buffer.getDouble());
            default -> null;
          };
      String text = null;
      if (type >= 4) {
        int end = indexOfZero(bytes, buffer.position());
        text =
            new String(bytes, buffer.position(), end - buffer.position(), StandardCharsets.UTF_8);
        buffer.position(end + 1);
      }
      symbols.add(new Symbol(number, text));
    }
    return symbols;
  }

  private static int indexOfZero(byte[] bytes, int from) {
    return IntStream.range(from, bytes.length).filter(i -> bytes[i] == 0).findFirst().orElseThrow();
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
