package io.cqlens.core.event;

import io.cqlens.core.schema.TableName;
import org.jspecify.annotations.Nullable;

/**
 * Harm that a node logged.
 *
 * @param table {@link TableName#NONE} if it concerns the whole node, or the line names no table that may be shown
 * @param detail one of a fixed set of words, such as the name of a guardrail; else empty
 * @param read null unless the line quotes a read that could be understood
 * @param key the pseudonym of the partition, or 0 if that is not known
 * @param count how many events the line stands for
 * @param total the sum of their sizes, in the unit of the kind
 * @param largest the largest of their sizes
 */
public record Evidence(
        EvidenceKind kind,
        TableName table,
        String detail,
        @Nullable ReadSignature read,
        long key,
        long count,
        long total,
        long largest)
        implements Observation {
    /** The detail of an abort that the coordinator logged, which a replica on another node may have logged as well. */
    public static final String BY_COORDINATOR = "coordinator";
}
