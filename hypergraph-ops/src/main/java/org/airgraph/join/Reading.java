package org.airgraph.join;

import org.airgraph.model.Codes;
import org.airgraph.model.Role;

/** What a join gives for each record of a role: a column's codes, or anything derived from them. */
public record Reading(Role role, Codes cells) {}
