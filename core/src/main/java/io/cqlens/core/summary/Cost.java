package io.cqlens.core.summary;

import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Statement;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.schema.Table;
import org.jspecify.annotations.Nullable;

/** Counts the replicas that a request touches, which ranks findings of the same severity. What the schema or the ring would have to tell counts as one, so without them it is a lower bound. */
public final class Cost {
    private Cost() {}

    public static int replicasOf(@Nullable Table table) {
        Keyspace keyspace = table == null ? null : table.keyspace();
        return keyspace == null ? 1 : Math.max(1, keyspace.totalReplicas());
    }

    public static long of(Event event, @Nullable Placement placement) {
        long cost = 0;
        for (Operation operation : event.operations()) {
            cost += of(
                    operation, replicasOf(operation.table()), event.envelope().consistency(), placement);
        }
        return cost;
    }

    /** A write reaches every replica, a read as many as its level asks for, and a read with no key every node. */
    public static long of(
            Operation operation, int replicas, @Nullable Consistency level, @Nullable Placement placement) {
        long partitions = operation.keys().partitionCount();
        if (operation.write() != null) {
            return Math.max(1, partitions) * replicas;
        }
        if (partitions == 0 && scans(operation)) {
            return placement == null ? replicas : placement.nodes();
        }
        boolean local = level == Consistency.LOCAL_QUORUM || level == Consistency.LOCAL_SERIAL;
        return Math.max(1, partitions)
                * readersAt(level, local ? localReplicas(operation.table(), placement) : replicas);
    }

    /** Those of the node's datacenter, or of the one with the fewest if that is not known. */
    private static int localReplicas(@Nullable Table table, @Nullable Placement placement) {
        Keyspace keyspace = table == null ? null : table.keyspace();
        if (keyspace == null) {
            return 1;
        }
        int own = placement == null ? 0 : keyspace.replicasIn(placement.datacenter());
        if (own > 0) {
            return own;
        }
        int fewest = Integer.MAX_VALUE;
        for (int factor : keyspace.replication().values()) {
            fewest = factor > 0 ? Math.min(fewest, factor) : fewest;
        }
        return fewest == Integer.MAX_VALUE ? 1 : fewest;
    }

    private static boolean scans(Operation operation) {
        Statement statement = operation.statement();
        Table table = operation.table();
        if (table == null) {
            return statement.table().holdsUserData()
                    && (statement.where().isEmpty() || statement.has(Statement.Trait.ALLOW_FILTERING));
        }
        for (Column column : table.columns()) {
            if (column.role() == Column.Role.PARTITION_KEY && !statement.pins(column.name())) {
                return !statement.restricts(column.name(), Statement.Operator.TOKEN);
            }
        }
        return false;
    }

    private static int readersAt(@Nullable Consistency level, int replicas) {
        if (level == null) {
            return 1;
        }
        return switch (level) {
            case ANY, ONE, LOCAL_ONE, NODE_LOCAL -> 1;
            case TWO -> 2;
            case THREE -> 3;
            case ALL -> replicas;
            case QUORUM, LOCAL_QUORUM, EACH_QUORUM, SERIAL, LOCAL_SERIAL -> replicas / 2 + 1;
        };
    }
}
