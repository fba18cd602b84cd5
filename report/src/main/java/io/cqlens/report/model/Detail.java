package io.cqlens.report.model;

/** How much of a period's documents a report needs. */
public enum Detail {
    FULL,
    /**
     * Enough for an earlier period, which only serves the lifecycle and the coverage. It leaves out the bulk: the query
     * shapes, evidence and changes, each table's busiest keys, heat map and statistics, and the own logs of most nodes.
     */
    OUTLINE,
    /**
     * Only the {@code MinuteWindow}s whose minute lies in the period, which need not be whole hours. The other two
     * values need none of them. A store keeps them for a shorter time, and gives nothing once they are gone.
     */
    MINUTES
}
