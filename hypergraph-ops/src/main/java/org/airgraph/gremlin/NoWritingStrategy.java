package org.airgraph.gremlin;

import org.airgraph.model.BadInputException;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.ReadWriting;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;

/** Refuses a traversal that would change the graph or touch a file, before any of it runs. */
final class NoWritingStrategy
    extends AbstractTraversalStrategy<TraversalStrategy.VerificationStrategy>
    implements TraversalStrategy.VerificationStrategy {
  private static final long serialVersionUID = 1;

  @Override
  public void apply(Traversal.Admin<?, ?> traversal) {
    for (Step<?, ?> step : traversal.getSteps()) {
      if (step instanceof Mutating) {
        throw new BadInputException("Gremlin is read-only here. Change records with merge.");
      }
      if (step instanceof ReadWriting) {
        throw new BadInputException("Gremlin may not use files here. Write a graph with export.");
      }
    }
  }
}
