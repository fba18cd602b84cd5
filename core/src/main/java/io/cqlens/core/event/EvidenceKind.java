package io.cqlens.core.event;

import io.cqlens.core.stored.Stored;

/** The kinds of harm that a node logs. */
@Stored(
        "TOMBSTONE_WARNING TOMBSTONE_ABORT SLOW_READ TIMED_OUT_READ LARGE_READ LARGE_PARTITION PARTITION_TOMBSTONES LARGE_BATCH WIDE_BATCH AGGREGATION OVERSIZED_WRITE GUARDRAIL GC_PAUSE DROPPED_MESSAGES PREPARED_DISCARDED")
public enum EvidenceKind {
    TOMBSTONE_WARNING(Unit.TOMBSTONES),
    TOMBSTONE_ABORT(Unit.TOMBSTONES),
    SLOW_READ(Unit.MILLISECONDS),
    TIMED_OUT_READ(Unit.MILLISECONDS),
    /** A read passed a size threshold. */
    LARGE_READ(Unit.BYTES),
    /** The size is that of the partition's part in one SSTable. */
    LARGE_PARTITION(Unit.BYTES),
    /** A partition was written to an SSTable with very many tombstones. */
    PARTITION_TOMBSTONES(Unit.TOMBSTONES),
    LARGE_BATCH(Unit.BYTES),
    /** An unlogged batch covered many partitions. */
    WIDE_BATCH(Unit.PARTITIONS),
    /** An aggregate was computed over more than one partition. */
    AGGREGATION(Unit.NONE),
    OVERSIZED_WRITE(Unit.BYTES),
    /** Any guardrail that has no kind of its own. */
    GUARDRAIL(Unit.NONE),
    GC_PAUSE(Unit.MILLISECONDS),
    /** Each message counts as an event. */
    DROPPED_MESSAGES(Unit.NONE),
    /** Each statement that left the full cache of prepared statements counts as an event. */
    PREPARED_DISCARDED(Unit.NONE);

    /** What an event's size is measured in. */
    public enum Unit {
        NONE,
        TOMBSTONES,
        MILLISECONDS,
        BYTES,
        PARTITIONS
    }

    private final Unit unit;

    EvidenceKind(Unit unit) {
        this.unit = unit;
    }

    public Unit unit() {
        return unit;
    }

    public boolean isTombstoneRead() {
        return this == TOMBSTONE_WARNING || this == TOMBSTONE_ABORT;
    }
}
