package org.airgraph.gremlin;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.BadInputException;
import org.airgraph.model.Value;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinAntlrToJava;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinParserException;
import org.apache.tinkerpop.gremlin.language.grammar.GremlinQueryParser;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupCountStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GroupStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.OrderLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.RangeLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/**
 * A traversal given as text, with its results as rows that are computed as they are read. The text
 * is parsed by the Gremlin grammar and is never run as code.
 *
 * <p>A traversal that ends in {@code project} or {@code select} has a column per key, one that ends
 * in {@code group} or {@code groupCount} has {@code key} and {@code value}, and any other has
 * {@code result}.
 */
public final class GremlinQuery implements Iterator<List<@Nullable Value>> {
  private final List<String> columns;
  private final Iterator<? extends List<?>> rows;

  private GremlinQuery(List<String> columns, Iterator<? extends List<?>> rows) {
    this.columns = columns;
    this.rows = rows;
  }

  /** Parses a query whose traversal source is {@code g}. Its errors are bad input. */
  public static GremlinQuery run(GremlinGraph graph, String text) {
    Object parsed =
        blamingTheQuery(
            () -> GremlinQueryParser.parse(text, new GremlinAntlrToJava(graph.traversal())));
    if (text.isBlank() || parsed instanceof TraversalSource) {
      throw new BadInputException("The Gremlin query has no steps. Try g.V().label().dedup().");
    }
    if (parsed instanceof Traversal<?, ?> traversal) {
      return of(traversal);
    }
    return oneColumn(
        parsed instanceof Collection<?> results
            ? results.iterator()
            : Collections.singleton(parsed).iterator());
  }

  private static GremlinQuery of(Traversal<?, ?> traversal) {
    Step<?, ?> last = traversal.asAdmin().getEndStep();
    while (last instanceof FilterStep
        || last instanceof OrderGlobalStep
        || last instanceof OrderLocalStep
        || last instanceof RangeLocalStep) {
      last = last.getPreviousStep();
    }
    if (last instanceof ProjectStep<?, ?> project) {
      return columnPerKey(project.getProjectKeys(), traversal);
    }
    if (last instanceof SelectStep<?, ?> select) {
      return columnPerKey(select.getSelectKeys(), traversal);
    }
    if (last instanceof GroupStep || last instanceof GroupCountStep) {
      return new GremlinQuery(
          List.of("key", "value"),
          IteratorUtils.flatMap(traversal, groups -> entries((Map<?, ?>) groups)));
    }
    return oneColumn(traversal);
  }

  private static GremlinQuery oneColumn(Iterator<?> results) {
    return new GremlinQuery(
        List.of("result"), IteratorUtils.map(results, Collections::<Object>singletonList));
  }

  private static GremlinQuery columnPerKey(List<String> keys, Iterator<?> maps) {
    return new GremlinQuery(
        keys, IteratorUtils.map(maps, map -> keys.stream().map(((Map<?, ?>) map)::get).toList()));
  }

  private static Iterator<List<?>> entries(Map<?, ?> map) {
    return IteratorUtils.map(
        map.entrySet().iterator(),
        entry -> Arrays.<Object>asList(entry.getKey(), entry.getValue()));
  }

  public List<String> columns() {
    return columns;
  }

  @Override
  public boolean hasNext() {
    return blamingTheQuery(rows::hasNext);
  }

  @Override
  public List<@Nullable Value> next() {
    List<@Nullable Value> cells = new ArrayList<>();
    for (Object result : rows.next()) {
      cells.add(result == null ? null : cell(result));
    }
    return cells;
  }

  private static Value cell(Object result) {
    String text = result instanceof BigDecimal exact ? exact.toPlainString() : result.toString();
    return new Value(text, result instanceof Number number ? number.doubleValue() : Double.NaN);
  }

  /** TinkerPop has no exception of its own for a step that meets the wrong kind of input. */
  private static <T> T blamingTheQuery(Supplier<T> work) {
    try {
      return work.get();
    } catch (AirGraphException ours) {
      throw ours;
    } catch (GremlinParserException e) {
      throw new BadInputException(String.valueOf(e.getMessage()), e);
    } catch (ClassCastException e) {
      throw new BadInputException(
          "A step of the Gremlin query got the wrong kind of input: "
              + String.valueOf(e.getMessage()).replaceAll("class [\\w.]+\\.| \\(.*", ""),
          e);
    } catch (RuntimeException e) {
      throw new BadInputException("The Gremlin query failed. " + e.getMessage(), e);
    } catch (StackOverflowError e) {
      throw new BadInputException("The Gremlin query is too long or nested too deeply.", e);
    }
  }
}
