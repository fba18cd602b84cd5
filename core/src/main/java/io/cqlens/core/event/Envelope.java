package io.cqlens.core.event;

import org.jspecify.annotations.Nullable;

/**
 * What a log says of a request apart from its CQL and values. None of it is customer data.
 *
 * @param record the number of its first record in the file, from 1; it grows within a segment and is the same on every
 *     read of that file
 * @param records how many log records it took; an audit log spreads a protocol batch over several
 * @param time when it started, in epoch milliseconds; for an unreadable record, the time of a neighbour
 * @param reason for UNPARSED, SKIPPED, FAILED and REJECTED, a fixed code such as {@code damaged-record}; else empty
 * @param consistency null where the log does not give it
 * @param pageSize rows, or {@link #UNPAGED} or {@link #PAGE_SIZE_UNKNOWN}
 * @param laterPage whether it continues a paged read
 * @param millis how long it took, or {@link #NOT_TIMED} or {@link #IN_ORDER_OF_ENDING}
 * @param probe null unless the probe recorded it
 */
public record Envelope(
        long record,
        int records,
        long time,
        Outcome outcome,
        String reason,
        BatchType batchType,
        @Nullable Consistency consistency,
        int pageSize,
        boolean laterPage,
        @Nullable Client client,
        int millis,
        @Nullable ProbeFacts probe) {

    public static final int UNPAGED = 0;
    public static final int PAGE_SIZE_UNKNOWN = -1;
    public static final int NOT_TIMED = -1;

    /** The log gives no duration, but the node wrote this file in the order in which its requests ended. */
    public static final int IN_ORDER_OF_ENDING = -2;

    /** For a single record whose log gives no batch type, consistency level, paging or duration. */
    public static Envelope of(long record, long time, Outcome outcome, String reason, @Nullable Client client) {
        return new Envelope(
                record,
                1,
                time,
                outcome,
                reason,
                BatchType.NONE,
                null,
                PAGE_SIZE_UNKNOWN,
                false,
                client,
                NOT_TIMED,
                null);
    }

    /** Whether the log itself puts the start of a slice here. */
    public boolean startsSlice() {
        return probe != null && probe.startsSlice();
    }

    public Envelope withMillis(int duration) {
        return new Envelope(
                record,
                records,
                time,
                outcome,
                reason,
                batchType,
                consistency,
                pageSize,
                laterPage,
                client,
                duration,
                probe);
    }

    public Envelope withOutcome(Outcome newOutcome, String newReason) {
        return new Envelope(
                record,
                records,
                time,
                newOutcome,
                newReason,
                batchType,
                consistency,
                pageSize,
                laterPage,
                client,
                millis,
                probe);
    }

    public Envelope withConsistency(@Nullable Consistency level) {
        return new Envelope(
                record, records, time, outcome, reason, batchType, level, pageSize, laterPage, client, millis, probe);
    }

    public Envelope withBatchType(BatchType type) {
        return new Envelope(
                record, records, time, outcome, reason, type, consistency, pageSize, laterPage, client, millis, probe);
    }

    public boolean succeeded() {
        return outcome == Outcome.EXECUTED || outcome == Outcome.UNPARSED;
    }

    /** Whether it timed out or failed on the replicas, as opposed to finding too few of them or being refused. */
    public boolean failedOnReplicas() {
        return outcome == Outcome.FAILED && (reason.equals("timeout") || reason.equals("replica-failure"));
    }
}
