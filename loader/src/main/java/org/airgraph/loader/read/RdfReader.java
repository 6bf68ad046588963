package org.airgraph.loader.read;

import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.airgraph.loader.table.EncodedTable;
import org.eclipse.rdf4j.model.BNode;
import org.eclipse.rdf4j.model.Literal;
import org.eclipse.rdf4j.model.Statement;
import org.eclipse.rdf4j.model.Value;
import org.eclipse.rdf4j.rio.RDFParseException;
import org.eclipse.rdf4j.rio.helpers.AbstractRDFHandler;

/** Reads Turtle, and N-Triples, which is a part of it. */
final class RdfReader extends AbstractRDFHandler {
  private final Triples triples = new Triples();

  /** The parser's own names for blank nodes differ from run to run. */
  private final Map<String, String> blankNodes = new HashMap<>();

  private final String blankPrefix;

  private RdfReader(String blankPrefix) {
    this.blankPrefix = blankPrefix;
  }

  static List<EncodedTable> read(Input input) throws IOException {
    RdfReader reader = new RdfReader("_:" + input.tableName() + "-");
    try (Reader text = input.text()) {
      UnlockedTurtleParser parser = new UnlockedTurtleParser(text);
      parser.setRDFHandler(reader);
      parser.parse();
    } catch (RDFParseException malformed) {
      throw input.error("this is not valid Turtle: " + malformed.getMessage());
    } catch (StackOverflowError nested) {
      // The parser descends by recursion and has no limit of its own.
      throw input.error("its blank nodes or lists are nested too deeply.");
    }
    return reader.triples.tables(input);
  }

  @Override
  public void handleStatement(Statement statement) {
    Value object = statement.getObject();
    String language =
        object instanceof Literal literal
            ? literal.getLanguage().map(tag -> "@" + tag).orElse("")
            : "";
    triples.add(
        text(statement.getSubject()),
        statement.getPredicate().stringValue() + language,
        text(object),
        !object.isLiteral());
  }

  private String text(Value term) {
    return term instanceof BNode node
        ? blankNodes.computeIfAbsent(node.getID(), id -> blankPrefix + (blankNodes.size() + 1))
        : term.stringValue();
  }
}
