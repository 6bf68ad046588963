package org.airgraph.orient;

import java.util.Map;
import org.airgraph.model.CodeSet;
import org.airgraph.model.Dataset;
import org.airgraph.model.Table;

/**
 * What a merge does to a graph.
 *
 * @param before the data that the graph holds
 * @param after the data with the merge applied, under the same schema
 * @param records those that were inserted, updated or deleted
 */
public record GraphChange(Dataset before, Dataset after, Map<Table, CodeSet> records) {}
