package io.cqlens.core.event;

import io.cqlens.core.stored.Stored;

/**
 * A table's statistics on one node, or the largest of each over several nodes. A figure that is not known is -1.
 *
 * @param bytes the size of its live SSTables and memtable
 * @param partitions the node's estimate
 * @param largestPartition in bytes, which the node rounds up by as much as a fifth
 * @param mostTombstones the most that one recent read met
 * @param readMicros the node's figure for its local reads: the mean in tablestats, and the median in a virtual table
 * @param writeMicros the same for its local writes
 */
@Stored("bytes partitions largestPartition mostTombstones readMicros writeMicros")
public record TableStats(
        long bytes, long partitions, long largestPartition, long mostTombstones, long readMicros, long writeMicros) {
    public static final TableStats UNKNOWN = new TableStats(-1, -1, -1, -1, -1, -1);

    public boolean isKnown() {
        return !equals(UNKNOWN);
    }

    public TableStats max(TableStats other) {
        return new TableStats(
                Math.max(bytes, other.bytes),
                Math.max(partitions, other.partitions),
                Math.max(largestPartition, other.largestPartition),
                Math.max(mostTombstones, other.mostTombstones),
                Math.max(readMicros, other.readMicros),
                Math.max(writeMicros, other.writeMicros));
    }
}
