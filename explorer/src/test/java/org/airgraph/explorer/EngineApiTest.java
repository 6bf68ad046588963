package org.airgraph.explorer;

import static org.airgraph.testing.EngineClient.GLOBAL;
import static org.airgraph.testing.EngineClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.airgraph.testing.EngineClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Qlik's methods on the example, with answers that can be read off its three files. */
class EngineApiTest {
  private Served served;
  private EngineClient client;

  @BeforeEach
  void start() throws IOException {
    served = new Served(Served.SUPPLIERS);
    client = served.client;
  }

  @AfterEach
  void stop() throws IOException {
    served.close();
  }

  @Test
  void listsShowStatesLocksAndFrequencies() {
    int countries = served.list("supCountry", "'qSortByState':1,'qSortByAscii':1");
    served.onField("prtID", "SelectValues", json("[{'qIsNumeric':true,'qNumber':998}]"));
    assertThat(served.states(countries)).isEqualTo("Canada:O Norway:O UK:O Japan:X");
    assertThat(served.layout(countries).findValuesAsText("qFrequency"))
        .containsExactly("1", "1", "2");

    served.onField("supCountry", "Select", "(uk|japan)");
    client.call(countries, "Lock", Served.LIST);
    assertThat(served.states(countries)).isEqualTo("UK:L Japan:XL Canada:A Norway:A");
    assertThat(served.onField("supCity", "Select", "Bergen")).isFalse();
    served.call("ClearAll");
    assertThat(served.states(countries)).isEqualTo("Japan:L UK:L Canada:A Norway:A");
    assertThat(served.onField("supCountry", "SelectExcluded", true)).isTrue();
    assertThat(served.states(countries)).isEqualTo("Canada:L Norway:L Japan:A UK:A");
  }

  @Test
  void listsSortByEachCriterion() {
    served.onField("prtID", "Select", "998");
    Map.of(
            "", "Norway:O UK:O Canada:O Japan:X",
            "'qSortByLoadOrder':-1", "Japan:X Canada:O UK:O Norway:O",
            "'qSortByAscii':-1", "UK:O Norway:O Japan:X Canada:O",
            "'qSortByState':1", "Norway:O UK:O Canada:O Japan:X",
            "'qSortByState':1,'qSortByFrequency':-1,'qSortByNumeric':1,'qSortByAscii':1",
                "UK:O Canada:O Norway:O Japan:X",
            "'qSortByFrequency':1", "Japan:X Norway:O Canada:O UK:O",
            "'qSortByExpression':1,'qExpression':{'qv':'Min(catPrice)'}",
                "Canada:O UK:O Norway:O Japan:X")
        .forEach(
            (criteria, expected) ->
                assertThat(served.states(served.list("supCountry", criteria)))
                    .as(criteria)
                    .isEqualTo(expected));
  }

  @Test
  void aStaleObjectIsListedOnceUntilItIsRead() {
    int list = served.list("prtName", "");
    int parts = client.handle(served.doc, "GetField", "prtID");
    assertThat(client.ask(parts, "Select", "998").get("change")).hasToString("[1," + list + "]");
    assertThat(client.ask(parts, "Select", "997").get("change")).hasToString("[1]");
    assertThat(client.ask(list, "GetLayout").has("change")).isFalse();
    assertThat(client.ask(parts, "Lock").get("change")).hasToString("[1," + list + "]");
  }

  @Test
  void modalSelectionsKeepTheOrderAndCanBeTakenBack() {
    int countries = served.list("supCountry", "'qSortByState':1");
    served.onField("prtID", "Select", "998");
    served.onField("prtID", "Lock");
    client.call(countries, "BeginSelections", List.of(Served.LIST));
    client.call(countries, "SelectListObjectValues", Served.LIST, List.of(2), true);
    assertThat(served.states(countries)).isEqualTo("Norway:A UK:A Canada:S Japan:X");
    assertThat(served.error(served.list("prtID", ""), "BeginSelections", List.of(Served.LIST)))
        .isEqualTo(6003);
    client.call(countries, "EndSelections", false);
    assertThat(served.states(countries)).isEqualTo("Norway:O UK:O Canada:O Japan:X");
    assertThat(served.onField("prtID", "Clear")).isFalse();
  }

  @Test
  void statesAndConnectionsHaveSelectionsOfTheirOwn() {
    served.call("AddAlternateState", "B");
    client.call(client.handle(served.doc, "GetField", "prtID", "B"), "Select", "997");
    served.onField("prtID", "Select", "998");
    int object =
        served.create(
            "'qStateName':'B','deep':[{'least':{'qValueExpression':'Min(catPrice)'},'own':1}]");
    assertThat(served.layout(object).get("deep")).isEqualTo(json("[{'least':112.0,'own':1}]"));
    assertThat(served.evaluate("Count({B} catPrice) & '/' & Count(catPrice)")).isEqualTo("2/4");
    try (EngineClient other = new EngineClient(served.explorer.socketAddress())) {
      assertThat(other.call(other.openDoc(), "Evaluate", "Count(catPrice)").get("qReturn").asText())
          .isEqualTo("14");
    }
  }

  @Test
  void aCubeIsSortedFormattedPatchedAndSelectedIn() {
    int cube =
        served.create(
            "'qHyperCubeDef':{'qDimensions':[{'qDef':{'qFieldDefs':['supCountry']},'qNullSuppression':true}],"
                + "'qMeasures':[{'qDef':{'qDef':'=Max(catPrice)','qNumFormat':{'qType':'F','qFmt':'0.0'}},'qSortBy':{'qSortByNumeric':-1}}],"
                + "'qInterColumnSortOrder':[1],'qInitialDataFetch':[{'qWidth':2,'qHeight':2}]}");
    JsonNode layout = served.layout(cube).get("qHyperCube");
    assertThat(layout.get("qDataPages").findValuesAsText("qText"))
        .containsExactly("Norway", "129.5", "Japan", "112.0");
    assertThat(layout.at("/qMeasureInfo/0/qMin").asDouble()).isEqualTo(52);
    assertThat(layout.at("/qDataPages/0/qMatrix/0/0/qNum").textValue()).isEqualTo("NaN");

    client.call(
        cube,
        "SelectHyperCubeValues",
        "/qHyperCubeDef",
        0,
        List.of(1, -2, Integer.MAX_VALUE),
        false);
    assertThat(served.evaluate("Only(supCountry)")).isEqualTo("UK");
    client.call(
        cube,
        "ApplyPatches",
        List.of(
            Map.of(
                "qOp",
                "replace",
                "qPath",
                "/qHyperCubeDef/qMeasures/0/qDef/qDef",
                "qValue",
                "\"Sum(nothing)\"")));
    assertThat(served.layout(cube).at("/qHyperCube/qError/qErrorCode").asInt()).isEqualTo(7000);
  }

  @Test
  void eachMistakeHasItsCodeAndTheConnectionLivesOn() {
    Map.of("{", -32700, "[".repeat(200), -32700, "[]", -32600, "{\"id\":1,\"handle\":-1}", -32600)
        .forEach(
            (message, code) -> {
              client.sendText(message);
              assertThat(client.reply().at("/error/code").asInt()).isEqualTo(code);
            });
    assertThat(served.error(GLOBAL, "Nothing")).isEqualTo(-32601);
    assertThat(served.error(99, "GetLayout")).isEqualTo(-32602);
    assertThat(served.error(served.doc, "GetField", 5)).isEqualTo(-32602);
    assertThat(served.error(GLOBAL, "OpenDoc", "engineData")).isEqualTo(1002);
    assertThat(served.error(GLOBAL, "OpenDoc", "other")).isEqualTo(1003);
    assertThat(served.error(served.doc, "CreateSessionObject", Map.of())).isEqualTo(8);
    assertThat(served.error(served.list("prtID", ""), "GetHyperCubeData", Served.LIST, List.of()))
        .isEqualTo(2);
    assertThat(served.call("GetObject", "nothing").at("/qReturn/qHandle").isNull()).isTrue();
    assertThat(served.evaluate("Sum(")).startsWith("Error:");
    assertThat(served.evaluate("Only(prtID)")).isEqualTo("-");
  }

  @Test
  void deepPagesOfALongListFollowOnFromTheFirst() {
    served.call(
        "SetScript",
        "LOAD Mod(RecNo() * 7919, 5000) AS n, Mod(RecNo(), 2) AS odd AUTOGENERATE 5000;");
    served.call("DoReload");
    served.onField("odd", "Select", "1");
    int list = served.list("n", "'qSortByState':1,'qSortByNumeric':1,'qSortByAscii':1");
    List<String> read = new ArrayList<>();
    for (int top = 0; top < 5100; top += 300) {
      JsonNode page = json("[{'qWidth':1,'qHeight':300,'qTop':" + top + "}]");
      read.addAll(
          client.call(list, "GetListObjectData", Served.LIST, page).findValuesAsText("qText"));
    }
    assertThat(read)
        .isEqualTo(
            IntStream.range(0, 5000)
                .mapToObj(row -> "" + (row < 2500 ? 2 * row + 1 : 2 * (row - 2500)))
                .toList());
    client.call(list, "SelectListObjectRange", Served.LIST, 1500, 3, false);
    assertThat(served.evaluate("Sum(n)")).isEqualTo("9009");
  }

  @Test
  void syntheticModeShowsCompositeKeysAsTables() throws Exception {
    try (Served own = new Served(Served.SUPPLIERS)) {
      own.call(
          "SetScript",
          "A: LOAD * INLINE [x,y,a\n1,1,p\n1,2,q]; B: LOAD * INLINE [x,y,b\n1,2,r\n2,2,s];");
      own.call("DoReload");
      assertThat(own.call("GetTablesAndKeys", 0, 0, 0, false, false).get("qtr")).hasSize(2);
      JsonNode shown = own.call("GetTablesAndKeys", 0, 0, 0, true, false);
      assertThat(shown.at("/qtr/2/qNoOfRows").asInt()).isEqualTo(3);
      assertThat(shown.at("/qtr/2/qFields").findValuesAsText("qName"))
          .containsExactly("$Syn 1", "x", "y");
      assertThat(shown.at("/qk/1/qTables").valueStream().map(JsonNode::asText))
          .containsExactlyInAnyOrder("A", "B", "$Syn 1 Table");
    }
  }

  @Test
  void aListSortsByTextWithAndWithoutNumbersAmongItsValues() throws Exception {
    try (Served own = new Served(Served.SUPPLIERS)) {
      own.call("SetScript", "LOAD * INLINE [word,mixed\nb,9\nC,10\na,x];");
      own.call("DoReload");
      assertThat(own.states(own.list("word", "'qSortByAscii':1"))).isEqualTo("a:O b:O C:O");
      assertThat(own.states(own.list("word", "'qSortByNumeric':1,'qSortByAscii':-1")))
          .isEqualTo("C:O b:O a:O");
      assertThat(own.states(own.list("mixed", "'qSortByAscii':1"))).isEqualTo("10:O 9:O x:O");
    }
  }
}
