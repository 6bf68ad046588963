package org.airgraph.loader.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.airgraph.expressions.Pieces;
import org.airgraph.model.Dataset;
import org.airgraph.testing.Queries;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random tables with NULLs and repeated keys, combined by a script and by SQLite. */
class CombiningTest {
  @TempDir Path folder;

  private static String values(Random random, int rows) {
    return IntStream.range(0, rows)
        .mapToObj(
            row ->
                IntStream.range(0, 3)
                    .mapToObj(
                        column ->
                            random.nextInt(6) == 0
                                ? "NULL"
                                : "" + random.nextInt(column == 1 ? 2 : 5))
                    .collect(Collectors.joining(",", "(", ")")))
        .collect(Collectors.joining(","));
  }

  private static String inline(String names, String values) {
    return "LOAD * INLINE ["
        + names
        + "\n"
        + values.replace("),(", "\n").replaceAll("[()]", "")
        + "];";
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INNER JOIN (L) LOAD * RESIDENT R;  | L | k,j,a,b | L NATURAL JOIN R
          LEFT JOIN (L) LOAD * RESIDENT R;   | L | k,j,a,b | L NATURAL LEFT JOIN R
          RIGHT JOIN (L) LOAD * RESIDENT R;  | L | k,j,a,b | L NATURAL RIGHT JOIN R
          JOIN (L) LOAD * RESIDENT R;        | L | k,j,a,b | L NATURAL FULL JOIN R
          JOIN (L) LOAD b RESIDENT R;        | L | k,j,a,b | L, (SELECT b FROM R)
          X: INNER KEEP (L) LOAD * RESIDENT R; | L | k,j,a | L WHERE (k,j) IN (SELECT k,j FROM R)
          X: LEFT KEEP (L) LOAD * RESIDENT R;  | X | k,j,b | R WHERE (k,j) IN (SELECT k,j FROM L)
          X: LOAD DISTINCT k, j RESIDENT L;    | X | k,j   | (SELECT DISTINCT k, j FROM L)
          X: LOAD k, Sum(a*j), Count(DISTINCT a), Max(a) RESIDENT L WHERE a < 4 GROUP BY k; | X | k,total(a*j),count(DISTINCT a),max(a) | L WHERE a < 4 GROUP BY k
          X: INTERVALMATCH (a, j) LOAD k, b, j RESIDENT R WHERE k + b >= 0; | X | k,b,j,a | (SELECT DISTINCT R.k, b, R.j, a FROM R JOIN L ON L.j = R.j AND a BETWEEN R.k AND b)
          """)
  void agreesWithSql(String statement, String table, String columns, String from)
      throws SQLException {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      String left = values(random, 1 + random.nextInt(30));
      String right = values(random, 1 + random.nextInt(30));
      Dataset data =
          Scripts.run(
              folder,
              "SET NullInterpret = NULL; L: "
                  + inline("k,j,a", left)
                  + "R: "
                  + inline("k,j,b", right)
                  + statement
                  + "DROP TABLE R;");
      String row =
          Pieces.of(columns, ",").stream()
              .map(column -> "coalesce(CAST(" + column + " AS INT), '-')")
              .collect(Collectors.joining("||','||"));
      String sql =
          "WITH L(k,j,a) AS (VALUES %s), R(k,j,b) AS (VALUES %s) SELECT %s FROM %s"
              .formatted(left, right, row, from);
      assertThat(Scripts.rows(data, table))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(Queries.firstColumn("jdbc:sqlite::memory:", sql));
    }
  }
}
