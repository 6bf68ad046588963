package org.airgraph.explorer.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.airgraph.model.BadInputException;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Dictionary;
import org.airgraph.model.Lazy;
import org.airgraph.model.RoleField;
import org.airgraph.ops.FieldView;
import org.airgraph.ops.Search;
import org.airgraph.ops.Selection;
import org.airgraph.ops.State;
import org.jspecify.annotations.Nullable;

/** Every value of one field with its state, sorted, and narrowed while a search is open. */
final class ListObject extends Component {
  /** Rows past this one are read from a full sort, which is kept for the pages to come. */
  private static final int MOST_LAZY_ROWS = 1000;

  /** The atoms shown, in their order. */
  private record Rows(int size, @Nullable Supplier<IntStream> start, Lazy<int[]> all) {
    int[] between(int top, int bottom) {
      return start != null && bottom <= MOST_LAZY_ROWS && all.peek() == null
          ? start.get().skip(top).limit(bottom - top).toArray()
          : Arrays.copyOfRange(all.get(), top, bottom);
    }
  }

  private String search = "";
  private @Nullable Rows rows;
  private @Nullable FieldView view;
  private long version;
  private boolean keepsOrder;

  ListObject(Selections selections, JsonNode definition, String state) {
    super(selections, definition, state);
  }

  boolean showsFrequency() {
    String mode = definition.path("qFrequencyMode").asText("N");
    return !mode.equals("N") && !mode.equals("NX_FREQUENCY_NONE");
  }

  @Override
  List<RoleField> fields() {
    try {
      return List.of(field());
    } catch (BadInputException unknown) {
      return List.of();
    }
  }

  private RoleField field() {
    String name = source(definition.path("qDef"));
    boolean asExpression = name.startsWith("=") && selections.schema().findField(name).isEmpty();
    return selections.schema().field(asExpression ? name.substring(1).strip() : name);
  }

  @Override
  void forget() {
    view = null;
    if (!keepsOrder || version != selections.snapshot().version()) {
      rows = null;
    }
  }

  /** Keeps the rows in place while a user is picking among them. */
  void keepOrder(boolean keep) {
    if (keep && !fields().isEmpty()) {
      rows();
    }
    keepsOrder = keep;
    forget();
  }

  @Override
  ObjectNode describe() {
    ObjectNode info =
        Cells.dimensionInfo(title(definition.path("qDef")), view(), isLocked(field()));
    return sized(1, rows().size).set("qDimensionInfo", info);
  }

  @Override
  ArrayNode read(JsonNode wanted) {
    FieldView values = view();
    Dictionary dictionary = selections.snapshot().graph().dictionary(values.field().field());
    boolean locked = isLocked(values.field());
    boolean alternatives = definition.path("qShowAlternatives").asBoolean();
    boolean counts = showsFrequency();
    return Pages.read(
        wanted,
        1,
        rows().size,
        (top, bottom) -> {
          int[] atoms = rows().between(top, bottom);
          return (row, column) -> {
            int atom = atoms[row - top];
            State is = values.state(atom);
            State shown = is == State.ALTERNATIVE && !alternatives ? State.EXCLUDED : is;
            ObjectNode cell =
                Cells.atom(dictionary, atom).put("qState", Cells.letters(shown, locked));
            long frequency = counts ? values.frequency(atom) : 0;
            return frequency == 0 ? cell : cell.put("qFrequency", Long.toString(frequency));
          };
        });
  }

  private FieldView view() {
    if (view == null) {
      view = selections.view(state, field());
    }
    return view;
  }

  private Rows rows() {
    if (rows == null) {
      rows = search.isEmpty() ? sorted() : found();
      version = selections.snapshot().version();
    }
    return rows;
  }

  private ListOrder order() {
    return new ListOrder(
        view(),
        selections.snapshot().graph(),
        selections.cube(state),
        order(definition.path("qDef")));
  }

  private Rows sorted() {
    ListOrder order = order();
    return new Rows(
        view().size(),
        order.isLazy() ? order::atoms : null,
        Lazy.evictable(() -> order.atoms().toArray()));
  }

  private Rows found() {
    Selection selection = selections.state(state).selection();
    IntStream atoms =
        search.startsWith("~")
            ? Search.of(search).ranked(selection, field())
            : order().atoms().filter(Search.of(search).atoms(selection, field())::contains);
    int[] found = atoms.toArray();
    return new Rows(found.length, null, Lazy.of(() -> found));
  }

  /** Narrows the list; the empty pattern shows all again. */
  void search(String pattern) {
    search = pattern;
    rows = null;
  }

  boolean acceptSearch(boolean toggle, boolean softLock) {
    String pattern = search;
    search("");
    if (pattern.isEmpty()) {
      return false;
    }
    CodeSet atoms = Search.of(pattern).atoms(selections.state(state).selection(), field());
    selections.searched(field(), pattern);
    return selections.pick(state, field(), atoms, toggle, softLock);
  }

  boolean select(int[] elements, boolean toggle, boolean softLock) {
    return !fields().isEmpty() && selections.pick(state, field(), elements, toggle, softLock);
  }

  boolean selectRows(int top, int height, boolean toggle) {
    int first = Math.min(top, rows().size);
    return select(
        rows().between(first, first + Math.min(height, rows().size - first)), toggle, false);
  }
}
