package org.airgraph.loader.script;

import it.unimi.dsi.fastutil.doubles.Double2IntOpenHashMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.airgraph.expressions.Dual;
import org.airgraph.loader.table.AtomDictionary;
import org.airgraph.model.Codes;
import org.jspecify.annotations.Nullable;

/**
 * A dictionary that is searched by value, as {@link Dual#equals} defines it. It only grows, so
 * columns may share it, and it may hold atoms that no row does. Not safe for threads.
 */
final class Atoms {
  private final AtomDictionary dictionary;
  private final Double2IntOpenHashMap byNumber = new Double2IntOpenHashMap();
  private int indexed;

  /** Texts and codes by value, needed only once a text has turned out to name several atoms. */
  private @Nullable Map<Dual, Integer> others;

  Atoms() {
    this(new AtomDictionary());
  }

  Atoms(AtomDictionary dictionary) {
    this.dictionary = dictionary;
    byNumber.defaultReturnValue(Codes.NULL);
  }

  /** For each atom of {@code from}, its code in {@code to} or {@link Codes#NULL}. */
  static int[] match(AtomDictionary from, AtomDictionary to) {
    Atoms source = new Atoms(from);
    Atoms target = new Atoms(to);
    // Equal texts nearly always mean equal values, and are found much faster in a batch.
    int[] codes = to.codes(from);
    for (int code = 0; code < codes.length; code++) {
      boolean same =
          codes[code] != Codes.NULL
              && Double.compare(from.number(code), to.number(codes[code])) == 0;
      if (!same && (codes[code] != Codes.NULL || source.isNumber(code))) {
        codes[code] = target.find(source, code);
      }
    }
    return codes;
  }

  AtomDictionary dictionary() {
    return dictionary;
  }

  int size() {
    return dictionary.size();
  }

  Dual value(int code) {
    return code == Codes.NULL ? Dual.NULL : Dual.of(dictionary.text(code), dictionary.number(code));
  }

  double number(int code) {
    return code == Codes.NULL ? Double.NaN : dictionary.number(code);
  }

  /** Whether the number is all that identifies the atom. The usual case builds no text. */
  boolean isNumber(int code) {
    int length = dictionary.length(code);
    if (Double.isNaN(dictionary.number(code)) || length < 2) {
      return !Double.isNaN(dictionary.number(code));
    }
    byte[] page = dictionary.page(code);
    int start = dictionary.start(code);
    boolean plain =
        length <= 15 && (page[start] > '0' || (page[start] == '-' && page[start + 1] > '0'));
    return plain || !value(code).isCode();
  }

  int find(Dual value) {
    if (value.isNull()) {
      return Codes.NULL;
    }
    if (value.hasNumber() && !value.isCode()) {
      return findNumber(value.number());
    }
    if (others == null) {
      int code = dictionary.code(value.text());
      if (code == Codes.NULL || Double.compare(dictionary.number(code), value.number()) == 0) {
        return code;
      }
      others = new HashMap<>();
      indexed = 0;
    }
    index();
    return Objects.requireNonNull(others).getOrDefault(value, Codes.NULL);
  }

  int find(Atoms other, int code) {
    return other.isNumber(code) ? findNumber(other.number(code)) : find(other.value(code));
  }

  /** The code of the value, which keeps its first spelling. */
  int add(Dual value) {
    int code = find(value);
    return code != Codes.NULL || value.isNull() ? code : dictionary.append(value.toValue());
  }

  int add(Atoms other, int otherCode) {
    int code = find(other, otherCode);
    return code != Codes.NULL ? code : dictionary.append(other.dictionary, otherCode);
  }

  private int findNumber(double number) {
    index();
    return byNumber.get(number);
  }

  private void index() {
    if (indexed == 0) {
      byNumber.ensureCapacity(size());
    }
    for (; indexed < size(); indexed++) {
      if (isNumber(indexed)) {
        byNumber.putIfAbsent(dictionary.number(indexed), indexed);
      } else if (others != null) {
        others.putIfAbsent(value(indexed), indexed);
      }
    }
  }
}
