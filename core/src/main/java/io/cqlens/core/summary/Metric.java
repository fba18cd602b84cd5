package io.cqlens.core.summary;

import io.cqlens.core.stored.Stored;

/** What is counted for a table. Requests count once however many of their statements match, and statements each. */
@Stored(
        "READS WRITES FROM_FQL FROM_AUDIT TTL_READS ROUTED MISROUTED INSERTS NULL_INSERTS PLAIN_UPDATES EXPIRING PERMANENT COLLECTION_OVERWRITES DELETES WIDE_DELETES GENERATED_ROWS CONDITIONAL PREPARES UNKEYED_READS UNKEYED_WRITES UNKNOWN_TTLS UNROUTED UPDATES NULL_UPDATES COLLECTION_INSERTS VIEW_WRITES")
public enum Metric {
    /** Requests that read the table. */
    READS,
    /** Requests that wrote to it. */
    WRITES,
    /** Reads and writes that came from FQL or the probe. */
    WITH_VALUES,
    /** Records of any kind from an audit log or the probe. */
    WITH_CALLERS,
    /** Reads that select {@code TTL(column)}. */
    TTL_READS,
    /** Single-partition requests whose coordinator and replicas are known. */
    ROUTED,
    /** Those whose coordinator was no replica. */
    MISROUTED,
    /** INSERT statements whose values are known. */
    INSERTS,
    /** Those that wrote a null. */
    NULL_INSERTS,
    /** UPDATE statements without a condition. */
    PLAIN_UPDATES,
    /** INSERT and UPDATE statements that wrote a value with a TTL. */
    EXPIRING,
    /** Those that wrote one with none. */
    PERMANENT,
    /** UPDATE statements that assigned a whole collection or user type that is not frozen. */
    COLLECTION_OVERWRITES,
    /** DELETE statements of any kind. */
    DELETES,
    /** DELETE statements of a partition or a range of rows, or of rows that are not known. */
    WIDE_DELETES,
    /** INSERT statements whose clustering key the server makes, as with {@code now()}. */
    GENERATED_ROWS,
    /** Statements with a condition. */
    CONDITIONAL,
    PREPARES,
    /** Reads with a WHERE clause whose keys an audit log left out. */
    UNKEYED_READS,
    /** Writes whose keys an audit log left out. */
    UNKEYED_WRITES,
    /** Writes whose TTL an audit log left out. */
    UNKNOWN_TTLS,
    /** Single-partition requests whose coordinator or replicas are not known. */
    UNROUTED,
    /** UPDATE statements whose values are known. */
    UPDATES,
    /** Those that bound a null beside values. */
    NULL_UPDATES,
    /** INSERT statements that wrote a collection or user type that is not frozen. */
    COLLECTION_INSERTS,
    /** Of a materialized view, the INSERT and UPDATE statements on its base table. */
    VIEW_WRITES
}
