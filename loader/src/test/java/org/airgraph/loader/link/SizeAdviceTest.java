package org.airgraph.loader.link;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import org.airgraph.index.IndexSizes;
import org.airgraph.loader.link.SizeAdvice.Change;
import org.airgraph.loader.read.PlainForms;
import org.airgraph.model.Column;
import org.airgraph.model.Dataset;
import org.junit.jupiter.api.Test;

class SizeAdviceTest {
  @Test
  void theSavingsAreThoseOfLoadingTheChangedColumns() {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder("at,mail,date,time,user,domain,flag");
    for (int row = 0; row < 20_000; row++) {
      String at =
          PlainForms.of(
              LocalDateTime.of(2024, 1, 1, 8, 0)
                  .plusDays(random.nextInt(300))
                  .plusSeconds(random.nextInt(1000)));
      String mail = "user" + random.nextInt(500) + "@host" + random.nextInt(50) + ".example";
      csv.append(
          "\n" + String.join(",", at, mail, at.replace(' ', ','), mail.replace('@', ','), "x"));
    }
    Dataset data =
        Models.link(Models.DEFAULTS, List.of(Models.table("log", csv.toString()))).dataset();

    List<SizeAdvice> advice = SizeAdvice.of(data, IndexSizes.of(data));

    assertThat(find(advice, "at", Change.SPLIT_TIMESTAMP).bytesAfter())
        .isEqualTo(bytes(data, "date") + bytes(data, "time"));
    assertThat(find(advice, "at", Change.ROUND_TO_DAY).bytesAfter()).isEqualTo(bytes(data, "date"));
    assertThat(find(advice, "at", Change.ROUND_TO_MINUTE).bytesSaved()).isPositive();
    assertThat(find(advice, "mail", Change.SPLIT_ADDRESS).bytesAfter())
        .isEqualTo(bytes(data, "user") + bytes(data, "domain"));
    assertThat(find(advice, "mail", Change.DROP).bytesSaved()).isEqualTo(bytes(data, "mail"));
    assertThat(advice).noneMatch(each -> each.field().name().equals("flag"));
  }

  private static SizeAdvice find(List<SizeAdvice> advice, String field, Change change) {
    return advice.stream()
        .filter(each -> each.field().name().equals(field) && each.change() == change)
        .findFirst()
        .orElseThrow();
  }

  private static long bytes(Dataset data, String name) {
    Column column = Models.column(data.schema(), name);
    IndexSizes sizes = IndexSizes.of(data);
    return sizes.bytes(column) + sizes.bytes(column.field());
  }
}
