package io.cqlens.core.document;

import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.stored.Stored;
import java.util.List;

/**
 * A user table's traffic and key skew in one hour.
 *
 * @param tableKey the primary key, or empty if the schema lacks the table
 * @param reads exact executions that read it
 * @param writes exact executions that wrote to it
 * @param fromFql how many of those came from FQL
 * @param distinctKeys the partitions touched: exact up to 128, an estimate above, 0 if no key is known
 * @param topShares for each five minutes of the hour, the busiest key's share of reads or of writes, whichever is
 *     larger; -1 where no key is known, or there were under 100 of either
 * @param notEvaluated the rules that some of this traffic lacked the facts for
 * @param failed the failed requests of the queries that are filed under it
 * @param time that of the same queries
 * @param stats the largest of each figure that a node gave in this hour
 */
@Stored(
        as = "TableWindow",
        value =
                "window table tableKey reads writes fromFql distinctKeys topReads topWrites topShares notEvaluated failed time stats")
public record TableWindow(
        Window window,
        TableName table,
        String tableKey,
        long reads,
        long writes,
        long fromFql,
        long distinctKeys,
        List<KeyShare> topReads,
        List<KeyShare> topWrites,
        List<Double> topShares,
        List<NotEvaluated> notEvaluated,
        long failed,
        Timing time,
        TableStats stats)
        implements Document {
    public TableWindow {
        time = requireNonNullElse(time, Timing.NONE.of(reads + writes));
        stats = requireNonNullElse(stats, TableStats.UNKNOWN);
    }

    @Override
    public String subject() {
        return Ids.of("table", table.keyspace(), table.table());
    }
}
