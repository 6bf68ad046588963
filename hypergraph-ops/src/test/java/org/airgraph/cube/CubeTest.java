package org.airgraph.cube;

import static org.airgraph.cube.Shop.line;
import static org.airgraph.cube.Shop.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.airgraph.engine.IndexEngine;
import org.airgraph.model.BadInputException;
import org.airgraph.ops.Selection;
import org.airgraph.testing.SimpleDataset;
import org.junit.jupiter.api.Test;

class CubeTest {
  private final Cube shop = Cube.of(Shop.ALL);

  @Test
  void countsARecordOncePerGroupAndSaysWhenGroupsOverlap() {
    Cube cube = shop.by("item").measure("Sum(freight)", "Sum(qty * price)");
    CubeResult result = cube.compute();

    assertThat(rows(cube)).containsExactly("a 6 0.8", "b 12 1.4", "c 102 3.9", "d 0 0");
    assertThat(line(result.totals())).isEqualTo("115 6.1");
    assertThat(result.basis(0))
        .containsExactly(new Basis("Sum(freight)", List.of("Order"), List.of("item")));
    assertThat(result.basis(1))
        .containsExactly(new Basis("Sum(qty * price)", List.of("Line", "Item"), List.of()));
    assertThat(result.cell(1, 0).atom()).isEqualTo(1);
  }

  @Test
  void aSuppressedNullRowLeavesTheTotalsToo() {
    assertThat(rows(shop.by("region").measure("Sum(qty)")))
        .containsExactly("North 15", "South 6", "West 0", "- 7");

    Cube cube =
        shop.by(Dimension.of("region").withoutNull()).measure("Sum(qty)", "Sum(TOTAL price)");
    assertThat(rows(cube)).containsExactly("North 15 0.6", "South 6 0.6", "West 0 0.6");
    assertThat(line(cube.compute().totals())).isEqualTo("21 0.6");
  }

  @Test
  void aKeyIsCountedInItsLargestTableUnlessOneIsNamed() {
    Cube cube =
        shop.measure(
            "Count(item)", "Count(Item.item)", "Count(DISTINCT item)", "Count(DISTINCT Line.item)");
    assertThat(rows(cube)).containsExactly("7 4 4 3");
  }

  @Test
  void calculatedDimensionsNeverCountARecordTwiceInOneGroup() {
    assertThat(rows(shop.by("=If(qty < 5, 'few', 'many')").measure("Sum(freight)")))
        .containsExactly("few 12", "many 103");
    assertThat(rows(shop.by("=qty * price > 1").measure("Count(freight)")))
        .containsExactly("-1 2", "0 3");
    assertThat(rows(shop.by("=Aggr(Count(freight), cust)").measure("Count(name)")))
        .containsExactly("0 1", "1 2", "2 1");
    assertThat(rows(shop.by("='all'").measure("Sum(qty)"))).containsExactly("all 28");
  }

  @Test
  void islandsGiveTheirProduct() {
    assertThat(
            rows(
                shop.by("currency", "year").measure("Sum(qty)", "Sum(qty * rate)").suppressZeros()))
        .containsExactly("EUR 2023 13 26", "EUR 2024 15 30", "USD 2023 13 39", "USD 2024 15 45");
  }

  @Test
  void sortsSuppressesAndPages() {
    Cube cube = shop.by("name").measure("Sum(qty)");

    assertThat(rows(cube.top(2, "Sum(qty)"))).containsExactly("Ann 10", "- 7");
    assertThat(rows(cube.sortByDescending("name").suppressZeros()))
        .containsExactly("Cy 6", "Bo 5", "Ann 10", "- 7");
    assertThat(shop.by("name").measure("Max(qty)").suppressMissing().compute().size()).isEqualTo(4);
    assertThat(cube.compute().page(3, 10).stream().map(Shop::line)).containsExactly("Di 0", "- 7");
    assertThat(rows(shop.by(Dimension.of("name").sorted(Order.byExpression("Sum(qty)", false)))))
        .containsExactly("Di", "Bo", "Cy", "Ann");
    assertThat(rows(shop.by(Dimension.of("year").sorted(Order.descending(Order.By.FREQUENCY)))))
        .containsExactly("2024", "2023");
  }

  @Test
  void rowFunctionsReadTheSegmentInTheOrderShown() {
    Cube cube =
        Cube.of(Shop.ALL.select("region", "North"))
            .by("year", "item")
            .measure(Measure.of("Sum(qty)").labelled("Units"))
            .measure("Above(Units)", "Below(TOTAL Column(1))", "RowNo()", "Rank(Units)")
            .measure("RangeSum(Above(TOTAL Units, 0, RowNo(TOTAL)))");

    assertThat(rows(cube))
        .containsExactly(
            "2023 a 3 - 3 1 1-2 3",
            "2023 b 3 3 5 2 1-2 6",
            "2024 a 5 - 4 1 1 11",
            "2024 b 4 5 - 2 2 15");
    assertThat(rows(cube.top(2, "Units")))
        .containsExactly("2024 a 5 - 4 1 1 5", "2024 b 4 5 3 2 2 9");
    assertThat(line(cube.compute().totals())).isEqualTo("15 - - 0 - 0");
  }

  @Test
  void aggregationsNestThroughAggrAndTotal() {
    assertThat(rows(shop.measure("Sum(Aggr(Sum(qty), name))", "Max(Aggr(Sum(qty), name, year))")))
        .containsExactly("28 7");
    assertThat(shop.evaluate("Sum(freight * Aggr(Sum(qty), name))")).hasToString("837");
    assertThat(rows(shop.by("year").measure("Count(If(qty > Avg(TOTAL <year> qty), qty))", "qty")))
        .containsExactly("2023 1 -", "2024 1 -");
    assertThat(shop.evaluate("Concat(Aggr(RowNo() & name, (name, (TEXT, DESCENDING))), ',')"))
        .hasToString("1Di,2Cy,3Bo,4Ann");
  }

  @Test
  void decimalSumsAreExactPastWhatALongHolds() {
    Stream<String> lines = Stream.generate(() -> "999999999.999,1000000,0.1").limit(100_000);
    SimpleDataset data =
        SimpleDataset.builder()
            .table("T", Stream.concat(Stream.of("a,b,c"), lines).toArray(String[]::new))
            .build();
    Cube cube = Cube.of(Selection.of(new IndexEngine(data)));

    assertThat(cube.evaluate("Sum(c)").number()).isEqualTo(10_000);
    assertThat(cube.evaluate("Sum(a * b)").number()).isEqualTo(9.99999999999e19);
    assertThat(cube.evaluate("Count(1)").number()).isEqualTo(100_000);
  }

  @Test
  void answersStayTheSameOnceLookupsHaveBeenBuilt() {
    Cube cube =
        shop.by("region").measure("Sum(qty * price)", "Avg(-freight)", "Count(DISTINCT item)");
    for (int round = 0; round < 5; round++) {
      assertThat(rows(cube))
          .containsExactly(
              "North 2.2 -4.3333333333333 2", "South 1.8 -2 1", "West 0 - 0", "- 2.1 -100 2");
    }
  }

  @Test
  void refusesARunawayProductAndCanBeCancelled() {
    SimpleDataset.Builder tables = SimpleDataset.builder();
    for (String name : List.of("a", "b", "c", "d")) {
      Stream<String> values = IntStream.range(0, 300).mapToObj(String::valueOf);
      tables.table(name, Stream.concat(Stream.of(name), values).toArray(String[]::new));
    }
    Cube cube = Cube.of(Selection.of(new IndexEngine(tables.build())));

    assertThatThrownBy(cube.by("a", "b", "c")::compute)
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("'a', 'b', 'c'", "300 x 300 x 300 = 27,000,000");
    assertThatThrownBy(() -> cube.evaluate("Sum(a + b + c + d)"))
        .hasMessageContaining("8,100,000,000");

    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> cube.evaluate("Sum(a + b + c)"))
          .isInstanceOf(CancellationException.class);
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void namesTheMistake() {
    Map.of(
            "Sum(qyt)", "'qty'",
            "Sum(Sum(qty))", "Give it TOTAL",
            "Count(1)", "names no field",
            "Column(1)", "refers to itself",
            "Sum(Above(qty))", "only in a measure",
            "Sum({Other} qty)", "Unknown state 'Other'",
            "GetSelectedCount(1)", "name of a field")
        .forEach(
            (measure, cause) ->
                assertThatThrownBy(shop.measure(measure)::compute)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(cause));
    assertThatThrownBy(shop.by("regoin")::compute).hasMessageContaining("'region'");
    assertThatThrownBy(() -> shop.variables(Map.of("v", "=v + 1")).evaluate("v"))
        .hasMessageContaining("refer to itself");
  }

  @Test
  void refusesTooManyRowsOfAssociatedTables() {
    SimpleDataset.Builder tables = SimpleDataset.builder();
    for (String name : List.of("a", "b")) {
      Stream<String> rows = IntStream.range(0, 3200).mapToObj(row -> "1," + row);
      tables.table(name + "s", Stream.concat(Stream.of("k," + name), rows).toArray(String[]::new));
    }
    Cube cube = Cube.of(Selection.of(new IndexEngine(tables.build()))).by("a", "b");

    assertThatThrownBy(cube.measure("Sum(a)")::compute)
        .hasMessageContaining("'a', 'b' give more than 10,000,000 rows");
  }
}
