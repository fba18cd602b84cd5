package io.cqlens.core.rules;

import io.cqlens.core.event.TableStats;

/**
 * A table's real size, as coarsely as the rules need it. A table changes its class seldom, and only then are its findings
 * graded again.
 *
 * @param hasLargePartition whether one has passed 100 MiB
 */
public record TableScale(Size size, boolean hasLargePartition) {
    public static final TableScale UNKNOWN = of(TableStats.UNKNOWN);

    private static final long MIB = 1 << 20;

    /** By the node that holds most of it. */
    public enum Size {
        UNKNOWN,
        /** Up to 1 MiB, which is also the least that a node's virtual tables report. */
        SMALL,
        MEDIUM,
        /** From 1 GiB. */
        LARGE
    }

    public static TableScale of(TableStats stats) {
        long bytes = stats.bytes();
        Size size =
                bytes < 0 ? Size.UNKNOWN : bytes <= MIB ? Size.SMALL : bytes < 1024 * MIB ? Size.MEDIUM : Size.LARGE;
        return new TableScale(size, stats.largestPartition() > 100 * MIB);
    }
}
