package org.airgraph;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.airgraph.cube.Cube;
import org.airgraph.loader.LoadOptions;
import org.airgraph.loader.script.Script;
import org.airgraph.loader.script.ScriptAccess;
import org.airgraph.model.AirGraphException;
import org.airgraph.ops.Search;
import org.airgraph.ops.Selection;
import org.junit.jupiter.api.function.ThrowingConsumer;

/**
 * Valid inputs, edited at random, give a result or an {@link AirGraphException}, within a cap on
 * time and memory. {@code -Dfuzz.rounds} multiplies their number, and {@code -Dfuzz.seed} varies
 * them.
 */
class FuzzTest {
  private static final int INPUTS = 300 * Integer.getInteger("fuzz.rounds", 1);
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final Duration MOST_TIME = Duration.ofSeconds(30);
  private static final long MOST_BYTES = 512L << 20;
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\s+|.");
  private static final List<String> ODD_TOKENS =
      List.of(
          "0", "-1", "0.5", "1e308", "2147483648", "Null()", "''", "😀", "\0", "\n", "$(", "/*");
  private static final String TABLE =
      "name,n,day\nZoë,1.5,2024-01-05\nAnn Red,-2,\n,7,2024-02-29\nAnn Red,,2024-02-29\n";

  private Path folder;
  private Path table;

  @BeforeProperty
  void writeTable() throws IOException {
    folder = Files.createTempDirectory("fuzz");
    table = Files.writeString(folder.resolve("t.csv"), TABLE);
  }

  @AfterProperty
  void removeFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    }
  }

  @Example
  void searchesAndConditions() {
    Selection all = AirGraph.load(table).all();
    fuzz(
        edited("+ann -red \"a b\"", "*^r?d*", ">=1<2024-01-31", "~zoe", "((a*|\"b c\")&>1^z)"),
        pattern -> Search.of(pattern).inAllFields(all, 3));
    fuzz(
        edited("[name]=Ann Red", "t.n>=1,5", "day<1/2/2024 10:30 PM", "n!=7"),
        condition -> all.where(condition).table("t").count());
  }

  @Example
  void expressions() {
    Cube cube = Cube.of(AirGraph.load(table).all()).by("name");
    fuzz(
        edited(
            "Sum({1<name={'Zoë',\"A*\"}-{x},n=P(n)>*$} DISTINCT TOTAL <name> n * 2) / Count(day)",
            "If(Max(n, 2) > 0 and not IsNull(Only(day)), Date(Min(day), 'YYYY-MM'), 'x' & 1)",
            "Avg(Aggr(Rank(Sum(n)), day)) + RangeSum(Above(Sum(n), 0, 2)) + Fractile(n, 0.5)",
            "Concat(Mid(name, 2, 3) & SubField(name, ' ', -1) & Num(n, '#,##0.0'), ',', n)",
            "Max(AddMonths(MakeDate(2024, 1, 31), 1) - WeekStart(day, 1) + Round(Mod(n, 3), 0.1))"),
        text -> assertThat(cube.measure(text).compute().rows()).doesNotContainNull());
  }

  @Example
  void scripts() {
    // No WHILE or FOR TO: one edit makes those a valid script that runs up to the limit on rows.

    fuzz(
        edited(
            "T: LOAD name, n * 2 AS m FROM [t.csv] (txt, utf8, embedded labels, delimiter is ',')"
                + " WHERE n > 0; LEFT JOIN (T) LOAD name, Sum(m) AS s RESIDENT T GROUP BY name;",
            "M: MAPPING LOAD * INLINE [a,b\n1,x]; LOAD ApplyMap('M', RecNo(), 0) AS v,"
                + " Peek('v', -1) AS p AUTOGENERATE 3; RENAME FIELD v TO w; DROP FIELD p;",
            "SUB s(x)\nLET y = x + 1;\nEND SUB\nFOR EACH i IN 1, 2\nIF i = 1 THEN\nCALL s($(i))\n"
                + "ELSE\nTRACE $(y);\nEND IF\nNEXT i",
            "QUALIFY *; C: CROSSTABLE (k, v, 1) LOAD * INLINE [a,b,c\n1,2,3]; UNQUALIFY *;"
                + " LOAD DISTINCT *; LOAD RowNo() AS i RESIDENT C ORDER BY v;"),
        text -> script(text).withAccess(ScriptAccess.readOnly(folder)).run());
  }

  @Example
  void qvdFiles() throws IOException {
    script("T: LOAD * FROM [t.csv]; STORE T INTO [t.qvd] (qvd);").run();
    Path file = folder.resolve("t.qvd");
    String intact = Files.readString(file, ISO_8859_1);
    // Most edits of the header's text end at its XML, so its numbers get edits of their own.
    Arbitrary<String> renumbered =
        Combinators.combine(
                Arbitraries.of(
                    Pattern.compile("(?<=>)-?\\d+(?=<)").matcher(intact).results().toList()),
                Arbitraries.of("-1", "0", "1", "9", "33", "65", "2147483647", "99999999999", ""))
            .as(
                (old, number) ->
                    intact.substring(0, old.start()) + number + intact.substring(old.end()));
    fuzz(
        Arbitraries.oneOf(
            renumbered, damaged(intact, 0), damaged(intact, intact.indexOf("</QvdTableHeader>"))),
        bytes -> readAll(AirGraph.load(Files.writeString(file, bytes, ISO_8859_1))));
  }

  @Example
  void indexFiles() throws IOException {
    Path database = folder.resolve("data.air");
    AirGraph.load(LoadOptions.of(table), Storage.in(database).withoutGraph()).close();
    List<Object> answer = readAll(AirGraph.open(database));
    List<Path> files;
    try (Stream<Path> all = Files.walk(database)) {
      files = all.filter(file -> file.toString().matches(".*(manifest|segment)")).sorted().toList();
    }
    assertThat(files).hasSizeGreaterThan(1);
    for (Path file : files) {
      String intact = Files.readString(file, ISO_8859_1);
      fuzz(
          Arbitraries.oneOf(damaged(intact, 0), Arbitraries.just(intact)),
          bytes -> {
            // A new file, since the last one may still be mapped.
            Files.delete(file);
            Files.writeString(file, bytes, ISO_8859_1);
            assertThat(readAll(AirGraph.open(database))).isEqualTo(answer);
          });
      Files.writeString(file, intact, ISO_8859_1);
    }
  }

  private Script script(String text) {
    return Script.of(LoadOptions.of(folder.resolve("t.qvs"))).withText(text);
  }

  private static List<Object> readAll(AirGraph opened) {
    try (opened) {
      Selection all = opened.all();
      return Stream.<Object>concat(
              all.schema().roles().stream().flatMap(role -> all.table(role).rows(1000)),
              all.schema().roleFields().stream().flatMap(field -> all.field(field).values()))
          .toList();
    }
  }

  /** One of the texts, with a few tokens removed, or replaced or joined by any of theirs. */
  private static Arbitrary<String> edited(String... texts) {
    List<String> pool =
        Stream.concat(tokens(String.join("", texts)), ODD_TOKENS.stream()).distinct().toList();
    return Arbitraries.randomValue(
        random -> {
          List<String> tokens =
              tokens(texts[random.nextInt(texts.length)]).collect(Collectors.toList());
          for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            String other = pool.get(random.nextInt(pool.size()));
            tokens.set(at, List.of("", other, other + tokens.get(at)).get(random.nextInt(3)));
          }
          return String.join("", tokens);
        });
  }

  private static Stream<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(token -> token.group());
  }

  /** Bytes, each held as a character, with some from {@code start} on overwritten or cut out. */
  private static Arbitrary<String> damaged(String bytes, int start) {
    return Combinators.combine(
            Arbitraries.randomValue(random -> start + random.nextInt(bytes.length() - start)),
            Arbitraries.strings().withCharRange('\0', '\377').ofMaxLength(4),
            Arbitraries.of(0, 0, 0, 1, bytes.length()))
        .as(
            (at, noise, cut) ->
                bytes.substring(0, at)
                    + noise
                    + bytes.substring(Math.min(bytes.length(), at + noise.length() + cut)));
  }

  private static void fuzz(Arbitrary<String> inputs, ThrowingConsumer<String> reader) {
    AtomicInteger refused = new AtomicInteger();
    inputs.generator(INPUTS).stream(new Random(SEED))
        .limit(INPUTS)
        .map(input -> input.value())
        .forEach(input -> refused.addAndGet(refuses(reader, input) ? 1 : 0));
    assertThat(refused).as("the inputs refused").hasValueBetween(1, INPUTS - 1);
  }

  private static boolean refuses(ThrowingConsumer<String> reader, String input) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    return assertTimeoutPreemptively(
        MOST_TIME,
        () -> {
          boolean refused = false;
          try {
            reader.accept(input);
          } catch (AirGraphException clear) {
            refused = true;
          } catch (RuntimeException | VirtualMachineError crash) {
            throw new AssertionError(input, crash);
          }
          // Each input has a thread of its own.
          assertThat(threads.getCurrentThreadAllocatedBytes()).as(input).isLessThan(MOST_BYTES);
          return refused;
        },
        input);
  }
}
