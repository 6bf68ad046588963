package org.airgraph.loader.link;

import static org.airgraph.loader.link.Models.DEFAULTS;
import static org.airgraph.loader.link.Models.link;
import static org.airgraph.loader.link.Models.links;
import static org.airgraph.loader.link.Models.offers;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.airgraph.loader.LoadReport;
import org.airgraph.loader.LoadResult;
import org.airgraph.loader.Loader;
import org.airgraph.loader.table.EncodedTable;
import org.airgraph.model.Role;
import org.airgraph.model.RoleField;
import org.airgraph.model.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferenceTest {
  private static final String CUSTOMERS = "customers: id,name; 1,Ann; 2,Bob; 3,Cy; 4,Di";

  @ParameterizedTest
  @CsvSource({"northwind,0", "chinook,1", "nycflights13,0", "penguins,0"})
  void linksRealDataInAnyOrderAndOffersWhatItMisses(String folder, int misses) throws IOException {
    List<EncodedTable> tables =
        new ArrayList<>(Loader.read(Models.shared(folder), new LoadReport()));
    LoadResult result = link(DEFAULTS, tables);

    List<String> missed = new ArrayList<>(Models.trueLinks(folder));
    assertThat(missed).containsAll(links(result.dataset()));
    missed.removeAll(links(result.dataset()));
    assertThat(missed).hasSize(misses).isEqualTo(offers(result.report()));

    Collections.shuffle(tables, new Random(1));
    assertThat(describe(link(DEFAULTS, tables)))
        .containsExactlyInAnyOrderElementsOf(describe(result));
  }

  private static List<String> describe(LoadResult result) {
    Schema schema = result.dataset().schema();
    List<String> facts = new ArrayList<>(links(result.dataset()));
    schema.roles().stream().map(Role::name).forEach(facts::add);
    schema.roleFields().stream().map(RoleField::name).forEach(facts::add);
    return facts;
  }

  @Test
  void linksAbbreviatedKeysBehindAPrefix() {
    assertThat(links(Loader.load(Models.shared("spc")).dataset()))
        .containsExactly("Catalogue.catSID=Supplier.supID", "Catalogue.catPID=Part.prtID");
  }

  @ParameterizedTest
  @CsvSource({
    "customer_id",
    "CustomerID",
    "customerid",
    "customers_id",
    "id_customer",
    "Customer No",
    "customer",
    "cust_id",
    "billing_customer_id",
    "CUSTOMER_KEY",
    "customer_id_2"
  })
  void knowsTheUsualSpellings(String name) {
    assertThat(links(link(DEFAULTS, CUSTOMERS, "sales: " + name + ",x; 4,a; 2,b; 4,c").dataset()))
        .containsExactly("sales." + name + "=customers.id");
  }

  @ParameterizedTest
  @CsvSource({"quantity", "customers", "num_customers", "customer_type_id", "rating", "store_id"})
  void smallIntegersAloneLinkNothing(String name) {
    assertThat(links(link(DEFAULTS, CUSTOMERS, "sales: " + name + ",x; 4,a; 2,b; 4,c").dataset()))
        .isEmpty();
  }

  @Test
  void aNameWhoseValuesAreMostlyAbsentIsOnlyOffered() {
    LoadResult result = link(DEFAULTS, CUSTOMERS, "sales: customer_id,x; 4,a; 7,b; 8,c; 8,d");
    assertThat(links(result.dataset())).isEmpty();
    assertThat(offers(result.report())).containsExactly("sales.customer_id=customers.id");
  }

  @Test
  void rowNumbersAndCopiesOfTheOwnKeyReferToNothing() {
    LoadResult result =
        link(
            DEFAULTS,
            CUSTOMERS,
            "staff: id,line,parent_id,boss_id; 1,1,1,; 2,2,2,; 3,3,3,; 4,4,3,");
    assertThat(links(result.dataset())).isEmpty();
  }

  @Test
  void twoEquallyGoodKeysAreBothOffered() {
    LoadResult result =
        link(
            DEFAULTS,
            "ticket_types: id,name; 1,a; 2,b",
            "seat_types: id,name; 1,c; 2,d",
            "sales: type_id,x; 1,a; 2,b; 2,c");
    assertThat(links(result.dataset())).isEmpty();
    assertThat(offers(result.report()))
        .contains("sales.type_id=seat_types.id", "sales.type_id=ticket_types.id");
  }

  @Test
  void unlinkForbidsALinkAndLinkReplacesIt() {
    String[] tables = {CUSTOMERS, "firms: id,x; 2,a; 4,b", "sales: customer_id,y; 4,a; 2,b; 4,c"};
    assertThat(links(link(DEFAULTS.withUnlinks(List.of("sales.customer_id")), tables).dataset()))
        .isEmpty();
    assertThat(
            links(
                link(DEFAULTS.withLinks(List.of("sales.customer_id=firms.id")), tables).dataset()))
        .containsExactly("sales.customer_id=firms.id");
  }

  @Test
  void reportsReasonsUnmatchedRowsAndWhatWasKeptApart() {
    assertThat(
            link(DEFAULTS, CUSTOMERS, "sales: customer_id,name; 4,a; 2,b; 9,c; ,c")
                .report()
                .toString())
        .isEqualTo(
            """
            Linked sales.customer_id to customers.id (by name and values); no match for 1 row \
            (25.0 %).  [--unlink sales.customer_id]
            Kept apart although named alike, and so called table.column: name.  \
            [--link TABLE.COLUMN=TABLE.COLUMN]""");
  }
}
