package io.cqlens.core.redact;

import com.google.common.collect.ImmutableList;
import org.jspecify.annotations.Nullable;

/**
 * The messages of Cassandra 4.0 to 5.0 that may be evidence, told by how they begin. The logger's name is no guide,
 * since it differs by version and by where a read ran.
 */
enum MessageKind {
    TOMBSTONE_WARNING("Read # live rows and "),
    TOMBSTONE_ABORT("Scanned over # tombstones during query '"),
    SLOW_READS("# operations were slow in the last "),
    TIMED_OUT_READS("# operations timed out in the last "),
    /** The coordinator's account of what its replicas reported, where read thresholds are enabled. */
    REPLICA_REPORT("# nodes scanned ", "# nodes loaded over "),
    LARGE_RESULT("Read on table "),
    FILTERING_PROTECTION("Replica filtering protection has cached over "),
    LARGE_PARTITION("Writing large partition "),
    PARTITION_TOMBSTONES("Writing # tombstones to "),
    SIZE_GUARDRAIL("Guardrail partition_size violated: Partition "),
    TOMBSTONE_GUARDRAIL("Guardrail partition_tombstones violated: Partition "),
    COLLECTION_GUARDRAIL("Guardrail collection_size violated: ", "Guardrail items_per_collection violated: "),
    GUARDRAIL("Guardrail "),
    LARGE_BATCH("Batch for ["),
    WIDE_BATCH("Unlogged batch covering "),
    AGGREGATION("Aggregation query used "),
    OVERSIZED_WRITE("Rejected an oversized mutation (", "Encountered an oversized mutation ("),
    PREPARED_DISCARDED("# prepared statements discarded in the last minute"),
    DROPPED_MESSAGES("@ messages were dropped in last "),
    /** The cycles of ZGC and Shenandoah are logged alike, but they run beside the requests and are no pauses. */
    GC_PAUSE(
            "G1 Young Generation GC in ",
            "G1 Old Generation GC in ",
            "G1 Concurrent GC GC in ",
            "ParNew GC in ",
            "ConcurrentMarkSweep GC in ",
            "PS Scavenge GC in ",
            "PS MarkSweep GC in ",
            "Copy GC in ",
            "MarkSweepCompact GC in ",
            "ZGC Pauses GC in ",
            "ZGC Minor Pauses GC in ",
            "ZGC Major Pauses GC in ",
            "Shenandoah Pauses GC in "),
    /** A headline, after which the text of an exception may be an abort or an oversized write. */
    EXCEPTION(
            "Uncaught exception on thread ",
            "Exception in thread ",
            "Failed to apply mutation locally",
            "Unexpected exception during request",
            "Unexpected error during query");

    private static final MessageKind[] ALL = values();

    /** In a beginning, # stands for digits and @ for the name of one of Cassandra's internal messages. */
    private final ImmutableList<String> beginnings;

    MessageKind(String... beginnings) {
        this.beginnings = ImmutableList.copyOf(beginnings);
    }

    static @Nullable MessageKind of(String message) {
        for (MessageKind kind : ALL) {
            for (int i = 0; i < kind.beginnings.size(); i++) {
                if (after(kind.beginnings.get(i), message) >= 0) {
                    return kind;
                }
            }
        }
        return null;
    }

    /** What follows the beginning in a message of this kind. */
    String rest(String message) {
        return message.substring(beginnings.stream()
                .mapToInt(beginning -> after(beginning, message))
                .max()
                .orElseThrow());
    }

    private static int after(String beginning, String message) {
        int at = 0;
        for (int i = 0; i < beginning.length(); i++) {
            char wanted = beginning.charAt(i);
            int from = at;
            if (wanted == '#' || wanted == '@') {
                while (at < message.length() && at - from < 40 && fits(wanted, message.charAt(at))) {
                    at++;
                }
            } else if (at < message.length() && message.charAt(at) == wanted) {
                at++;
            }
            if (at == from) {
                return -1;
            }
        }
        return at;
    }

    private static boolean fits(char wildcard, char c) {
        return (c >= '0' && c <= '9') || (wildcard == '@' && (c == '_' || (c >= 'A' && c <= 'Z')));
    }
}
