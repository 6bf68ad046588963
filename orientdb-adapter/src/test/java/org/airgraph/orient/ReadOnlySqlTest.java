package org.airgraph.orient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.airgraph.model.AirGraphException;
import org.airgraph.model.BadInputException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadOnlySqlTest {
  @TempDir static Path folder;
  private static GraphStore store;

  @BeforeAll
  static void write() {
    store = Graphs.write(folder, Graphs.SUPPLIERS);
  }

  @Test
  void showsVerticesWithTheirIdsAndLinks() {
    SqlResult result = store.query("select from supID", 2);

    assertThat(result.columns())
        .containsExactly(
            "@rid", "@class", "text", "number", "in_Supplier_supID", "in_Catalogue_supID");
    assertThat(result.rows().get(1))
        .containsExactly("#70:1", "supID", "2", "2", "[#68:1]", "[#69:1, #69:2]");
    assertThat(result.truncated()).isTrue();
  }

  @Test
  void refusesWhatWouldWrite() {
    String fingerprint = store.fingerprint();
    for (String sql :
        List.of(
            "delete vertex Supplier",
            "profile delete vertex Supplier",
            "drop class Supplier unsafe",
            "select from Supplier; delete vertex Supplier",
            "select $a from Supplier let $a = (insert into Supplier set x = 1)",
            "select (insert into V set x = 1)")) {
      assertThatThrownBy(() -> store.query(sql, 10), sql).isInstanceOf(BadInputException.class);
    }
    assertThat(store.isUnchangedSince(fingerprint)).isTrue();
  }

  @Test
  void namesAMistakeBriefly() {
    assertThatThrownBy(() -> store.query("select from Suplier", 10))
        .isInstanceOf(BadInputException.class)
        .hasMessage("OrientDB refuses the query: Class not found: Suplier");
    assertThatThrownBy(() -> store.query("select from where from", 10))
        .isInstanceOf(BadInputException.class)
        .hasMessageNotContaining("Was expecting");
  }

  @Test
  void hasNoScriptEngine() {
    Graphs.withOrientDb(
        folder,
        session ->
            session.command("create function answer 'return 42' language javascript").close());

    assertThatThrownBy(() -> store.query("select answer()", 1))
        .isInstanceOf(AirGraphException.class);
  }
}
