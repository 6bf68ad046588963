package org.airgraph.explorer;

import static org.airgraph.testing.EngineClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The methods that Qlik's API lacks. */
class PageMethodsTest {
  @Test
  void modelRowsSearchGraphAndDownloadsShowTheSelection() throws Exception {
    try (Served served = new Served(Served.SUPPLIERS)) {
      JsonNode model = served.call("GetModel").get("qModel");
      assertThat(model.get("links")).hasSize(2);
      assertThat(model.at("/tables/0/columns/3"))
          .isEqualTo(json("{'name':'catStock','field':'catStock','nulls':1,'distinct':9}"));
      assertThat(served.call("SearchFields", "rain").at("/qHits/0/field").asText())
          .isEqualTo("prtName");

      String id = served.graph.all().field("prtID").find(998).id().toString();
      assertThat(served.call("SelectId", id).get("qReturn").asBoolean()).isTrue();
      JsonNode records = served.call("GetRows", json("{'table':'Supplier'}"), 3, 10).get("qRows");
      assertThat(records.get("total").asInt()).isEqualTo(4);
      assertThat(records.findValuesAsText("qText"))
          .containsExactly("204", "Thistle Labware", "Dundee", "UK");
      JsonNode relation = json("{'fields':['supCountry','prtName']}");
      assertThat(served.call("GetRows", relation, 0, 2).at("/qRows/total").isNull()).isTrue();
      assertThat(served.call("GetRows", relation, 2, 2).at("/qRows/total").asInt()).isEqualTo(3);
      assertThat(served.call("GetGraph").at("/qGraph/svg").asText())
          .contains("Rain gauge", id)
          .doesNotContain("Sendai");

      assertThat(served.call("GetGraph", json("{'model':true}")).at("/qGraph/svg").asText())
          .contains("Catalogue")
          .doesNotContain("Rain gauge");

      String csv = served.call("Download", "csv", relation).get("qUrl").asText() + served.token();
      assertThat(served.get(csv).body().lines()).hasSize(4).contains("Canada,Rain gauge");
      assertThat(served.get(csv).statusCode()).isEqualTo(404);
      assertThat(
              served
                  .get(served.call("Download", "graphml").get("qUrl").asText() + served.token())
                  .body())
          .contains("<graphml", "Dundee");
      assertThat(served.error(served.doc, "Download", "../x.csv")).isEqualTo(8);
    }
  }

  @Test
  void aLinkAndACommandCarryAwkwardValuesExactly(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(folder.resolve("a b.csv"), "a=b,n\nit's $HOME & 100%+é,1\nother,2\n");
    try (Served served = new Served(file)) {
      served.onField("a=b", "LowLevelSelect", List.of(0), false);
      served.onField("a=b", "Lock");
      JsonNode before = served.call("GetSelections").get("qSelections");
      served.call("SetSelections", "");
      assertThat(served.evaluate("Sum(n)")).isEqualTo("3");
      served.call("SetSelections", before.get("link").asText());
      assertThat(served.call("GetSelections").at("/qSelections/fields"))
          .isEqualTo(before.get("fields"));
      assertThat(served.error(served.doc, "SetSelections", "s=n=%E")).isEqualTo(8);

      Path script =
          Files.writeString(
              folder.resolve("words.sh"), "printf '%s\\n' " + before.get("command").asText());
      byte[] words =
          new ProcessBuilder("sh", script.toString()).start().getInputStream().readAllBytes();
      assertThat(new String(words, StandardCharsets.UTF_8).lines())
          .containsExactly(
              "airgraph", "select", file.toString(), "-s", "[a=b]=it's $HOME & 100%+é");
    }
  }

  @Test
  void largeSelectionsAreWrittenAsRangesExceptionsOrSearches() throws Exception {
    try (Served served = new Served(Served.SUPPLIERS)) {
      served.call("SetScript", "LOAD RecNo() AS n AUTOGENERATE 9000;");
      served.call("DoReload");
      Supplier<String> link =
          () ->
              URLDecoder.decode(
                  served.call("GetSelections").at("/qSelections/link").asText(),
                  StandardCharsets.UTF_8);
      served.onField("n", "Select", ">10<2000");
      assertThat(link.get()).isEqualTo("s=n>=11&s=n<=1999");
      served.onField("n", "Select", "7");
      served.onField("n", "SelectExcluded");
      assertThat(link.get()).isEqualTo("s=n!=7");
      int list = served.list("n", "");
      served.client.call(list, "SearchListObjectFor", Served.LIST, "*7");
      served.client.call(list, "AcceptListObjectSearch", Served.LIST, false);
      assertThat(link.get()).isEqualTo("search=n=*7");
      served.onField("n", "ToggleSelect", "8");
      assertThat(link.get()).isEqualTo("null");
    }
  }
}
