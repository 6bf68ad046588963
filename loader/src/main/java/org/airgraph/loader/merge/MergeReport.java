package org.airgraph.loader.merge;

import org.airgraph.loader.LoadReport;

/**
 * What a merge did. Each key of the changes counts once, by its net effect.
 *
 * @param unchanged keys whose record was as asked for already, or absent and to be deleted
 */
public record MergeReport(int inserted, int updated, int deleted, int unchanged, LoadReport notes) {
  @Override
  public String toString() {
    return "%d inserted, %d updated, %d deleted, %d unchanged"
        .formatted(inserted, updated, deleted, unchanged);
  }
}
