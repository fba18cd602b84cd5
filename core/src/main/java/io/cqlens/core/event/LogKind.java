package io.cqlens.core.event;

import io.cqlens.core.stored.Stored;

/** The kinds of log that a node keeps. */
@Stored("FQL AUDIT SYSTEM DEBUG STATS")
public enum LogKind {
    /** The full query log, which has values and consistency levels. */
    FQL,
    /** An audit log, which has roles and failures. */
    AUDIT,
    /** {@code system.log}. */
    SYSTEM,
    /** {@code debug.log}, which repeats {@code system.log} and adds the slow reads. */
    DEBUG,
    /** The output of {@code nodetool tablestats}, or the node's virtual tables. */
    STATS;

    /** Whether its records are clients' requests. Those of the other kinds are {@link Observation}s. */
    public boolean holdsRequests() {
        return this == FQL || this == AUDIT;
    }
}
