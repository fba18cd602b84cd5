package io.cqlens.core.event;

import io.cqlens.core.stored.Stored;
import java.util.Comparator;

/** The kinds of log that a node keeps. */
@Stored("FQL AUDIT SYSTEM DEBUG STATS PROBE")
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
    STATS,
    /** The ring that the probe writes from inside the node, which has all that FQL and an audit log have. */
    PROBE;

    /** Where two of a node's logs hold the same request, the one that comes first here counts it. */
    public static final Comparator<LogKind> PREFERENCE =
            Comparator.comparing((LogKind kind) -> kind != PROBE).thenComparing(Comparator.naturalOrder());

    /** Whether its records are clients' requests. Those of the other kinds are {@link Observation}s. */
    public boolean holdsRequests() {
        return holdsValues() || holdsCallers();
    }

    /** Whether it gives bound values, consistency levels and page sizes. */
    public boolean holdsValues() {
        return this == FQL || this == PROBE;
    }

    /** The kind with whose keys its own are compared. The probe sees the same keys as FQL does on another node. */
    public LogKind forKeys() {
        return this == PROBE ? FQL : this;
    }

    /** Whether it gives roles, clients, prepares and failures. */
    public boolean holdsCallers() {
        return this == AUDIT || this == PROBE;
    }
}
