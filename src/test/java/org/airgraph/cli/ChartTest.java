package org.airgraph.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;

class ChartTest {
  @TempDir Path folder;

  private Run cube(String csv, String file, String... options) throws IOException {
    Path source = Files.writeString(folder.resolve("data.csv"), csv);
    return Run.of("cube", source, List.of(options), "-o", folder.resolve(file));
  }

  private List<String> texts(String path) throws Exception {
    Object svg =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("c.svg").toFile());
    NodeList nodes =
        (NodeList)
            XPathFactory.newInstance().newXPath().evaluate(path, svg, XPathConstants.NODESET);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(at -> nodes.item(at).getTextContent())
        .toList();
  }

  private double[] numbers(String path) throws Exception {
    return texts(path).stream().mapToDouble(Double::parseDouble).toArray();
  }

  @Test
  void barsStartAtZeroAndAreAsLongAsTheirNumbers() throws Exception {
    String csv = "k,x\n<b>&,10\n<b>&,30\nc,-5\nd,\n";
    Run run = cube(csv, "c.svg", "-d", "k", "-m", "Avg(x) as [Mean (g)]");

    assertThat(run.err()).contains("Not drawn: 1 row without a number.");
    double[] lefts = numbers("/svg/rect[@x]/@x");
    double[] widths = numbers("/svg/rect[@x]/@width");
    assertThat(widths[0] / widths[1]).isCloseTo(4, within(0.02));
    assertThat(lefts[1] + widths[1]).isCloseTo(lefts[0], within(0.2));
    assertThat(texts("//text")).contains("Mean (g) by k", "<b>&", "20", "-5");
    assertThat(texts("//metadata").get(0)).contains("sha256:", "-m Avg(x) as [Mean (g)]");
  }

  @Test
  void linesKeepDistancesAndBreakAtAGap() throws Exception {
    String csv = "t,k,x\n1,a,5\n2,a,6\n5,a,9\n1,b,1\n5,b,2\n";
    cube(csv, "c.svg", "-d", "t", "-d", "k", "-m", "Sum(x)", "--chart", "line").text();

    double[] xs = numbers("//g[@class='series'][1]/circle/@cx");
    double[] ys = numbers("//g[@class='series'][1]/circle/@cy");
    assertThat((xs[2] - xs[1]) / (xs[1] - xs[0])).isCloseTo(3, within(0.02));
    assertThat((ys[1] - ys[2]) / (ys[0] - ys[1])).isCloseTo(3, within(0.02));
    assertThat(ys[2]).isLessThan(ys[0]);
    assertThat(texts("//g[@class='series'][2]/circle")).hasSize(2);
    assertThat(texts("//g[@class='series'][2]/line")).isEmpty();
  }

  @Test
  void aBlankHasABarOfItsOwn() throws Exception {
    cube("k,x\n(blank),17\n,23\n", "c.svg", "-d", "k", "-m", "Sum(x)").text();

    assertThat(numbers("/svg/rect[@x]/@width")).hasSize(2);
    assertThat(texts("//text")).contains("17", "23");
  }

  @Test
  void oneZeroMakesAPng() throws IOException {
    for (String kind : List.of("bar", "line")) {
      cube("k,x\na,0\n", "c.png", "-d", "k", "-m", "Sum(x)", "--chart", kind).text();
      assertThat(ImageIO.read(folder.resolve("c.png").toFile()).getWidth()).isEqualTo(1360);
    }
  }

  @Test
  void refusesWhatCannotBeDrawn() throws IOException {
    Stream<String> rows = IntStream.range(0, 201).mapToObj(row -> "a," + row);
    String csv = "k,x\n" + String.join("\n", rows.toList());

    assertThat(cube(csv, "c.svg", "-m", "Sum(x)").refusal()).contains("one dimension");
    assertThat(cube(csv, "c.svg", "-d", "x", "-m", "Sum(x)").refusal()).contains("--top");
    assertThat(cube(csv, "c.svg", "-d", "k", "-d", "x", "-m", "Sum(x)").refusal()).contains("swap");
    assertThat(cube(csv, "c.svg", "-d", "k", "-m", "x").refusal()).contains("no number");
    assertThat(cube(csv, "c.csv", "-d", "k", "--chart", "bar").refusal()).contains("chart.svg");
    assertThat(folder.resolve("c.svg")).doesNotExist();
  }
}
