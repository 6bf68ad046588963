package org.airgraph.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.airgraph.engine.IndexEngine;
import org.airgraph.testing.SimpleDataset;
import org.junit.jupiter.api.Test;

class SessionTest {
  private final Session session = Session.of(Shop.nothingSelected());

  @Test
  void clickingAnExcludedValueClearsOnlyWhatContradictsIt() {
    session.click("colour", "red");
    session.click("city", "Łódź");
    session.click("product", "hat");
    assertThat(session.click("price", 10)).isTrue();
    assertThat(session.selection().describe())
        .containsExactly("colour = red", "product = hat", "price = 10");
  }

  @Test
  void aPartialConflictCancelsNothing() {
    session.click("city", "Łódź");
    session.click("product", "hat", "scarf");
    assertThat(Shop.texts(session.selection(), "product", State.SELECTED_EXCLUDED))
        .containsExactly("scarf");
  }

  @Test
  void aLockRefusesChangesAndSurvivesClearing() {
    assertThat(session.lock("city")).isFalse();
    session.click("city", "Łódź");
    session.click("product", "hat");
    assertThat(session.lock("city")).isTrue();
    assertThat(session.click("city", "York")).isFalse();
    assertThat(session.clear("city")).isFalse();
    assertThat(session.click("product", "scarf")).isFalse();
    session.clearAll(false);
    assertThat(session.selection().describe()).containsExactly("city = Łódź");
    session.clearAll(true);
    assertThat(session.selection().isClear()).isTrue();
    assertThat(session.isLocked("city")).isFalse();
  }

  @Test
  void oneHistoryCoversAllStates() {
    Session other = session.addState("B");
    session.click("product", "hat");
    other.click("product", "cap");
    assertThat(session.selection().describe()).containsExactly("product = hat");
    assertThat(session.back()).isTrue();
    assertThat(other.selection().isClear()).isTrue();
    assertThat(session.forward()).isTrue();
    assertThat(other.selection().describe()).containsExactly("product = cap");
    session.back();
    session.toggle("product", "belt");
    assertThat(session.forward()).isFalse();
    assertThat(session.backCount()).isEqualTo(2);
    assertThatThrownBy(() -> session.addState("$1")).hasMessageContaining("reserved");
  }

  @Test
  void selectionsAreFoundAgainByValueAfterAReload() {
    session.toggle("product", "cap", "belt");
    session.click("colour", "red");
    session.refresh(
        new IndexEngine(SimpleDataset.builder().table("Sale", "product", "cap", "new").build()));
    assertThat(Shop.texts(session.selection(), "product", State.SELECTED)).containsExactly("cap");
    assertThat(session.selection().selectedFields()).hasSize(1);
  }
}
