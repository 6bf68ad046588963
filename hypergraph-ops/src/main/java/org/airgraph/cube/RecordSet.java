package org.airgraph.cube;

import java.util.function.UnaryOperator;
import org.airgraph.expressions.syntax.SetOperator;
import org.airgraph.ops.Selection;

/** The value of a set expression. It keeps its operands, whose selections a modifier changes. */
sealed interface RecordSet {
  Selection selection();

  RecordSet modified(UnaryOperator<Selection> changes);

  default RecordSet combine(SetOperator operator, RecordSet right) {
    return switch (operator) {
      case UNION -> new Combined(selection().union(right.selection()), this, operator, right);
      case INTERSECTION ->
          new Combined(selection().intersect(right.selection()), this, operator, right);
      case DIFFERENCE ->
          new Combined(selection().difference(right.selection()), this, operator, right);
      case SYMMETRIC_DIFFERENCE ->
          combine(SetOperator.DIFFERENCE, right)
              .combine(SetOperator.UNION, right.combine(SetOperator.DIFFERENCE, this));
    };
  }

  /** The records that one selection leaves. */
  record Plain(Selection selection) implements RecordSet {
    @Override
    public RecordSet modified(UnaryOperator<Selection> changes) {
      return new Plain(changes.apply(selection));
    }
  }

  /** The result of an operator. */
  record Combined(Selection selection, RecordSet left, SetOperator operator, RecordSet right)
      implements RecordSet {
    /** What is taken away stays as it is: changed alike, the two sides could cancel out. */
    @Override
    public RecordSet modified(UnaryOperator<Selection> changes) {
      return left.modified(changes)
          .combine(operator, operator == SetOperator.DIFFERENCE ? right : right.modified(changes));
    }
  }
}
