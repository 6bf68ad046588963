package org.airgraph.ops;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.airgraph.model.BadInputException;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Criterion;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Field;
import org.airgraph.model.Hypergraph;
import org.airgraph.model.Names;
import org.airgraph.model.RoleField;
import org.airgraph.model.Value;

/** Finds the values of a field that a user means by a text, a number or a date. */
final class ValueLookup {
  /** Suggestions come from this many values at most, so that an error is always quick. */
  private static final int SUGGESTION_POOL = 100_000;

  private final RoleField field;
  private final Dictionary dictionary;
  private final CodeSet atoms;

  ValueLookup(Hypergraph graph, RoleField field) {
    this.field = field;
    this.dictionary = graph.dictionary(field.field());
    this.atoms = graph.atoms(field.field());
  }

  /** The values meant by each of {@code wanted}, or by each element of a collection there. */
  Criterion.OneOf oneOf(Object... wanted) {
    Set<Value> values = new HashSet<>();
    Arrays.stream(wanted)
        .flatMap(one -> one instanceof Collection<?> many ? many.stream() : Stream.of(one))
        .forEach(one -> require(one).forEach(code -> values.add(dictionary.value(code))));
    return new Criterion.OneOf(values);
  }

  /** The atoms with that text, or failing that, with that number. */
  CodeSet require(Object wanted) {
    CodeSet found = find(wanted);
    if (found.isEmpty()) {
      List<String> pool = atoms.stream().limit(SUGGESTION_POOL).mapToObj(dictionary::text).toList();
      throw Names.unknown("value of " + field.name(), text(wanted), pool);
    }
    return found;
  }

  private CodeSet find(Object wanted) {
    String text = text(wanted);
    CodeSet byText = dictionary.find(text).and(atoms);
    if (wanted instanceof Value value && byText.size() > 1) {
      return byText.filter(code -> dictionary.value(code).equals(value));
    }
    if (!byText.isEmpty()) {
      return byText;
    }
    if (wanted instanceof Boolean || field.field().kind() == Field.Kind.BOOLEAN) {
      return atoms.filter(code -> dictionary.text(code).equalsIgnoreCase(text));
    }
    Value value = read(wanted);
    return value.hasNumber()
        ? new Criterion.Range(value, true, value, true).match(dictionary).and(atoms)
        : CodeSet.EMPTY;
  }

  /** The text of a typed value: without blanks around it, unless the field has it with them. */
  String asTyped(String text) {
    return dictionary.find(text).isEmpty() ? text.strip() : text;
  }

  /** One end of a range: a number or date, or in a field of texts, any text. */
  Value bound(Object wanted) {
    return field.field().kind() == Field.Kind.TEXT ? anyBound(wanted) : numericBound(wanted);
  }

  Value numericBound(Object wanted) {
    Value bound = anyBound(wanted);
    if (!bound.hasNumber()) {
      String example =
          atoms.stream()
              .filter(atom -> !Double.isNaN(dictionary.number(atom)))
              .mapToObj(dictionary::text)
              .findFirst()
              .orElse("12.5");
      throw new IncomparableException(
          "'%s' is not a number or date to compare %s with. Write one such as '%s'."
              .formatted(wanted, field.name(), example));
    }
    return bound;
  }

  private Value anyBound(Object wanted) {
    CodeSet same = wanted instanceof Value ? CodeSet.EMPTY : dictionary.find(text(wanted));
    return same.stream()
        .mapToObj(dictionary::value)
        .filter(Value::hasNumber)
        .findFirst()
        .orElseGet(() -> read(wanted));
  }

  /** A bound that this field's values cannot be compared with. */
  static final class IncomparableException extends BadInputException {
    private static final long serialVersionUID = 1;

    IncomparableException(String message) {
      super(message);
    }
  }

  private Value read(Object wanted) {
    return wanted instanceof Value value
        ? value
        : Spelling.read(text(wanted), field.field(), dictionary);
  }

  private static String text(Object wanted) {
    return wanted.toString();
  }
}
