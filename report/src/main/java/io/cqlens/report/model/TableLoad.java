package io.cqlens.report.model;

import io.cqlens.core.document.Timing;
import io.cqlens.core.schema.TableName;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's traffic and key skew.
 *
 * @param distinctKeys the most partitions touched in one hour; an estimate above 128
 * @param heat the busiest key's share in thousandths at each step of {@link Report#moments()}; -1 where none was seen
 * @param failed the failed requests of the queries that are filed under it, whose time and series it has too
 * @param bytes its size on the node that has most of it, by the newest readings; -1 if that is not known
 * @param largestPartition in bytes, by the same readings or by what a node logged; -1 if that is not known
 * @param tombstoneReads the reads that a node warned of or aborted for their tombstones
 */
public record TableLoad(
        String cluster,
        TableName table,
        String tableKey,
        long reads,
        long writes,
        long distinctKeys,
        List<BusyKey> topReads,
        List<BusyKey> topWrites,
        short[] heat,
        long failed,
        Timing time,
        long bytes,
        long largestPartition,
        long tombstoneReads,
        Series series,
        @Nullable String team)
        implements Owned {
    static final Comparator<TableLoad> HEAVIEST_FIRST = TimeRank.of(
                    TableLoad::time,
                    table -> table.time().isKnown() ? table.time().requests() : 0)
            .thenComparing(TableLoad::place, ClusterTable.BY_NAME);
}
