package org.airgraph.cube;

import java.util.List;
import java.util.stream.Collectors;
import org.airgraph.engine.IndexEngine;
import org.airgraph.ops.Selection;
import org.airgraph.testing.SimpleDataset;

/** A small shop with a customer who never ordered, an order without one, and an island. */
final class Shop {
  static final Selection ALL =
      Selection.of(
          new IndexEngine(
              SimpleDataset.builder()
                  .table(
                      "Customer",
                      "cust,name,region",
                      "1,Ann,North",
                      "2,Bo,North",
                      "3,Cy,South",
                      "4,Di,West")
                  .table(
                      "Order",
                      "ord,cust,year,freight",
                      "10,1,2023,5",
                      "11,1,2024,7",
                      "12,2,2024,1",
                      "13,3,2024,2",
                      "14,,2023,100")
                  .table(
                      "Line",
                      "ord,item,qty",
                      "10,a,1",
                      "10,a,2",
                      "10,b,3",
                      "11,b,4",
                      "12,a,5",
                      "13,c,6",
                      "14,c,7")
                  .table("Item", "item,price,pick", "a,0.1,Ann", "b,0.2,", "c,0.3,", "d,9,")
                  .table("Rate", "currency,rate", "EUR,2", "USD,3")
                  .build()));

  private Shop() {}

  /** Each row with its cells separated by blanks. */
  static List<String> rows(Cube cube) {
    return cube.compute().rows().map(Shop::line).toList();
  }

  static String line(List<Cell> cells) {
    return cells.stream().map(Cell::toString).collect(Collectors.joining(" "));
  }
}
