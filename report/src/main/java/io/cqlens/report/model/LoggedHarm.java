package io.cqlens.report.model;

import io.cqlens.core.document.Position;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One kind of harm that the nodes logged over a period, for one table and one kind of read.
 *
 * @param table {@link TableName#NONE} for what concerns a whole cluster, such as pauses
 * @param detail such as the name of a guardrail, or empty
 * @param read the logged read in words, or empty
 * @param total the sum of the events' sizes, in the unit of the kind
 * @param nodes the events by node, for those that logged most
 * @param shapes the ids of the queries that fit it
 * @param roles those that sent these queries, busiest first
 * @param keys the pseudonyms of some of the partitions
 * @param trend the events at each step of {@link Report#steps()}; empty if none falls on one
 */
public record LoggedHarm(
        String id,
        String cluster,
        TableName table,
        EvidenceKind kind,
        String detail,
        String read,
        long count,
        long total,
        long largest,
        long firstSeen,
        long lastSeen,
        Position sample,
        Map<String, Long> nodes,
        List<String> shapes,
        Map<String, Long> roles,
        List<String> keys,
        long[] trend,
        @Nullable String team)
        implements Owned {
    static final Comparator<LoggedHarm> WORST_FIRST = Comparator.comparingInt(LoggedHarm::gravity)
            .thenComparing(LoggedHarm::kind)
            .thenComparingLong(harm -> -harm.total())
            .thenComparingLong(harm -> -harm.count())
            .thenComparing(LoggedHarm::id);

    /** From here on, Cassandra itself logs a pause as a warning. */
    private static final long LONG_PAUSE_MILLIS = 1_000;

    /** Requests that were lost come first, then what slows them down, then warnings. */
    private int gravity() {
        return switch (kind) {
            case TOMBSTONE_ABORT, TIMED_OUT_READ, OVERSIZED_WRITE, DROPPED_MESSAGES -> 0;
            case TOMBSTONE_WARNING, SLOW_READ, LARGE_READ, LARGE_PARTITION -> 1;
            case GC_PAUSE -> largest >= LONG_PAUSE_MILLIS ? 1 : 3;
            case PARTITION_TOMBSTONES, LARGE_BATCH, WIDE_BATCH, AGGREGATION, GUARDRAIL, PREPARED_DISCARDED -> 2;
        };
    }

    /** What happened, in a sentence without a full stop that names neither the table nor the nodes. */
    public String message() {
        String happened = switch (kind) {
            case TOMBSTONE_WARNING -> reads() + " passed over " + size();
            case TOMBSTONE_ABORT -> reads() + were() + " aborted after " + size();
            case SLOW_READ -> reads() + were() + " slow, taking " + size();
            case TIMED_OUT_READ -> reads() + " timed out" + (largest > 0 ? " after " + size() : "");
            case LARGE_READ -> reads() + " passed a size threshold" + withSize();
            case LARGE_PARTITION -> "A partition of " + size() + " was written to disk" + times();
            case PARTITION_TOMBSTONES -> "A partition with " + size() + " was written to disk" + times();
            case LARGE_BATCH -> batches("") + " passed the size threshold" + withSize();
            case WIDE_BATCH -> batches("unlogged ") + " covered " + size();
            case AGGREGATION -> "An aggregate was computed over more than one partition" + times();
            case OVERSIZED_WRITE -> passive("write") + " too large to be accepted" + withSize();
            case GUARDRAIL -> "A guardrail was violated" + times();
            case GC_PAUSE ->
                "Garbage collection paused a node" + times() + " for " + size()
                        + (count > 1 ? ", " + Numbers.millis(total) + " in all" : "");
            case DROPPED_MESSAGES -> passive("message") + " dropped after waiting too long";
            case PREPARED_DISCARDED -> passive("prepared statement") + " discarded because the cache was full";
        };
        return detail.isEmpty() ? happened : happened + " (" + detail + ")";
    }

    private String reads() {
        return counted("read") + (read.isEmpty() ? "" : " of " + read + (read.contains(",") ? "," : ""));
    }

    private String were() {
        return count == 1 ? " was" : " were";
    }

    private String counted(String noun) {
        return Numbers.count(count, noun);
    }

    private String passive(String noun) {
        return counted(noun) + were();
    }

    private String batches(String adjective) {
        return Numbers.number(count) + " " + adjective + (count == 1 ? "batch" : "batches");
    }

    private String times() {
        return count == 1 ? "" : " " + counted("time");
    }

    private String withSize() {
        return largest > 0 ? ", with " + size() : "";
    }

    private String size() {
        return (count > 1 ? "up to " : "")
                + switch (kind.unit()) {
                    case TOMBSTONES -> Numbers.count(largest, "tombstone");
                    case MILLISECONDS -> Numbers.millis(largest);
                    case BYTES -> Numbers.bytes(largest);
                    case PARTITIONS -> Numbers.count(largest, "partition");
                    case NONE -> Numbers.number(largest);
                };
    }
}
