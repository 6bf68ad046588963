package org.airgraph.cube;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.airgraph.expressions.Dual;
import org.airgraph.expressions.syntax.Expression;
import org.airgraph.expressions.syntax.SetExpression;
import org.airgraph.expressions.syntax.SetOperator;
import org.airgraph.expressions.syntax.ValueSet;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Names;
import org.airgraph.model.RoleField;
import org.airgraph.ops.Search;
import org.airgraph.ops.Selection;
import org.airgraph.ops.Session;

/** Turns a set expression into a selection. */
final class SetAnalysis {
  private final Scope scope;

  SetAnalysis(Scope scope) {
    this.scope = scope;
  }

  RecordSet records(SetExpression set) {
    if (set instanceof SetExpression.All) {
      return new RecordSet.Plain(scope.current().clear());
    } else if (set instanceof SetExpression.Current current) {
      return new RecordSet.Plain(history(-current.stepsBack()));
    } else if (set instanceof SetExpression.State state) {
      return new RecordSet.Plain(state(state.name()));
    } else if (set instanceof SetExpression.Modified modified) {
      RecordSet records = records(modified.base());
      for (SetExpression.Change change : modified.changes()) {
        records = records.modified(selection -> apply(selection, change));
      }
      return records;
    } else if (set instanceof SetExpression.Chain chain) {
      RecordSet left = records(chain.operands().get(0));
      for (int index = 0; index < chain.operators().size(); index++) {
        left = left.combine(chain.operators().get(index), records(chain.operands().get(index + 1)));
      }
      return left;
    }
    return scope.surrounding();
  }

  /** The default state some steps away, or as far as its history goes. */
  private Selection history(int steps) {
    Session session = scope.session();
    if (session == null) {
      return scope.current();
    }
    Session standard = session.state(Session.DEFAULT_STATE);
    int reachable = Math.max(-standard.backCount(), Math.min(standard.forwardCount(), steps));
    return standard.selection(reachable).orElseGet(standard::selection);
  }

  private Selection state(Expression.Name name) {
    Session session = scope.session();
    List<String> states = session == null ? List.of(Session.DEFAULT_STATE) : session.states();
    if (!states.contains(name.name())) {
      throw name.span()
          .error(
              Names.unknown("state", name.name(), states).getMessage()
                  + " "
                  + SetExpression.NO_BOOKMARKS);
    }
    return session == null ? scope.current() : session.state(name.name()).selection();
  }

  private Selection apply(Selection base, SetExpression.Change change) {
    RoleField field = scope.findField(change.field()).orElse(null);
    if (field == null) {
      scope.warn("A set is ignored in part. " + scope.unknownField(change.field()).getMessage());
      return base;
    }
    ValueSet values = change.values();
    SetOperator operator = change.operator();
    if (values == null) {
      return operator == null ? base.clear(field) : base;
    }
    if (operator != null) {
      CodeSet before = base.picked(field).orElseGet(() -> unpicked(field, operator));
      return base.select(field, combine(before, operator, atoms(field, values, operator)));
    }
    return values instanceof ValueSet.Selected selected && picked(field, selected).isEmpty()
        ? base.clear(field)
        : base.select(field, atoms(field, values, SetOperator.INTERSECTION));
  }

  /** A field without a selection adds nothing to a union, and otherwise has all its values. */
  private CodeSet unpicked(RoleField field, SetOperator operator) {
    return operator == SetOperator.UNION ? CodeSet.EMPTY : all(field);
  }

  private CodeSet atoms(RoleField field, ValueSet values, SetOperator beside) {
    if (values instanceof ValueSet.Listed listed) {
      return listed(field, listed.items());
    } else if (values instanceof ValueSet.Selected selected) {
      return picked(field, selected).orElseGet(() -> unpicked(field, beside));
    } else if (values instanceof ValueSet.Complement complement) {
      return all(field).andNot(atoms(field, complement.values(), SetOperator.UNION));
    } else if (values instanceof ValueSet.Possible possible) {
      Expression.Name name = possible.field();
      RoleField source = name == null ? field : scope.field(name);
      CodeSet atoms = records(possible.set()).selection().field(source).possibleAtoms();
      return translate(source, possible.excluded() ? all(source).andNot(atoms) : atoms, field);
    }
    ValueSet.Chain chain = (ValueSet.Chain) values;
    CodeSet left = atoms(field, chain.operands().get(0), chain.operators().get(0));
    for (int index = 0; index < chain.operators().size(); index++) {
      SetOperator operator = chain.operators().get(index);
      left = combine(left, operator, atoms(field, chain.operands().get(index + 1), operator));
    }
    return left;
  }

  private static CodeSet combine(CodeSet left, SetOperator operator, CodeSet right) {
    return switch (operator) {
      case UNION -> left.or(right);
      case DIFFERENCE -> left.andNot(right);
      case INTERSECTION -> left.and(right);
      case SYMMETRIC_DIFFERENCE -> left.andNot(right).or(right.andNot(left));
    };
  }

  private Optional<CodeSet> picked(RoleField field, ValueSet.Selected selected) {
    Expression.Name state = selected.state();
    RoleField source = scope.field(selected.field());
    return (state == null ? scope.current() : state(state))
        .picked(source)
        .map(atoms -> translate(source, atoms, field));
  }

  private CodeSet listed(RoleField field, List<ValueSet.Item> items) {
    CodeSet found = CodeSet.EMPTY;
    List<Dual> values = new ArrayList<>();
    for (ValueSet.Item item : items) {
      if (item.kind() == ValueSet.Kind.SEARCH) {
        found = found.or(search(field, item.text()));
      } else {
        boolean bare = item.kind() == ValueSet.Kind.BARE;
        values.add(bare ? scope.formats().interpret(item.text()) : Dual.text(item.text()));
      }
    }
    return found.or(find(field, values));
  }

  private CodeSet search(RoleField field, String pattern) {
    return pattern.startsWith("=")
        ? scope.matching(field, pattern)
        : Search.ofWholeValue(pattern).atoms(scope.current(), field);
  }

  private CodeSet translate(RoleField source, CodeSet atoms, RoleField target) {
    if (source.field().equals(target.field())) {
      return atoms;
    }
    Dictionary dictionary = scope.graph().dictionary(source.field());
    return find(target, atoms.stream().mapToObj(atom -> Dual.of(dictionary.value(atom))).toList());
  }

  /** The atoms with these values' texts and, for a value whose text none has, with its number. */
  private CodeSet find(RoleField field, List<Dual> values) {
    Dictionary dictionary = scope.graph().dictionary(field.field());
    Set<String> texts = values.stream().map(Dual::text).collect(Collectors.toSet());
    CodeSet found =
        texts.size() > 16
            ? all(field).filter(atom -> texts.contains(dictionary.text(atom)))
            : texts.stream().map(dictionary::find).reduce(CodeSet.EMPTY, CodeSet::or);
    Set<String> met = found.stream().mapToObj(dictionary::text).collect(Collectors.toSet());
    Set<Dual> numbers =
        values.stream()
            .filter(value -> value.hasNumber() && !met.contains(value.text()))
            .collect(Collectors.toSet());
    return numbers.isEmpty()
        ? found
        : found.or(all(field).filter(atom -> numbers.contains(Dual.of(dictionary.value(atom)))));
  }

  private CodeSet all(RoleField field) {
    return scope.current().field(field).atoms();
  }
}
