package io.cqlens.ingest.audit;

import com.google.common.primitives.Ints;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Malformed;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one of Cassandra's audit messages.
 *
 * @param start where it begins after any prefix, counted from the start of the range that it was found in
 * @param operation where the operation's text begins, counted likewise
 * @param host the address of the node that wrote it
 */
public record AuditMessage(
        int start,
        int operation,
        AuditType type,
        long time,
        Client client,
        String host,
        @Nullable String batch,
        @Nullable String keyspace) {
    private static final byte[] SUMMARY = Bytes.of("BatchId:[");
    private static final byte[] MEMBERS = Bytes.of(" of [");

    enum AuditType {
        STATEMENT,
        PREPARE,
        FAILURE,
        UNAUTHORIZED,
        LOGIN
    }

    /** Whether the operation is CQL that Cassandra accepted, so that its quotes pair up. */
    public boolean isWellFormed() {
        return type == AuditType.STATEMENT || type == AuditType.PREPARE;
    }

    /** Whether the operation in this range announces the members of a protocol batch. */
    public static boolean isSummary(byte[] bytes, int from, int to) {
        return Bytes.startsWith(bytes, from, to, SUMMARY);
    }

    /** Whether its time is the start of the request. Failures, prepares and logins are stamped as they are logged. */
    public boolean isTimed() {
        return type == AuditType.STATEMENT;
    }

    /**
     * Decodes the message in its range, which may have grown by further lines since it was found.
     *
     * @param millis as in {@link Envelope}
     */
    public LogEntry decode(byte[] bytes, int rangeStart, int to, long record, int millis) {
        int from = Math.min(rangeStart + operation, to);
        if (type == AuditType.LOGIN) {
            return LogEntry.ignored(record, time);
        }
        Envelope envelope = Envelope.of(
                        record, time, type == AuditType.PREPARE ? Outcome.PREPARED : Outcome.EXECUTED, "", client)
                .withMillis(millis);
        if (!isWellFormed()) {
            FailedOperation failure = FailedOperation.of(bytes, from, to, type == AuditType.UNAUTHORIZED);
            Envelope failed = envelope.withOutcome(failure.outcome(), failure.reason())
                    .withBatchType(failure.batchType())
                    .withConsistency(failure.consistency());
            return LogEntry.of(request(failed, failure.cql().length == 0 ? null : failure.cql()));
        }
        String memberOf = type == AuditType.STATEMENT ? batch : null;
        boolean summary = memberOf != null && isSummary(bytes, from, to);
        Request request = request(envelope, summary ? null : Arrays.copyOfRange(bytes, from, to));
        return new LogEntry(request, LogEntry.Completion.SETTLED, memberOf, summary ? members(bytes, from, to) : 0);
    }

    private Request request(Envelope envelope, byte @Nullable [] cql) {
        List<Request.Cql> queries = cql == null ? List.of() : List.of(new Request.Cql(cql, null, false));
        return new Request(envelope, keyspace, queries, Write.NO_TIMESTAMP);
    }

    private static int members(byte[] bytes, int from, int to) {
        int start = Bytes.indexOf(bytes, from, to, MEMBERS);
        int end = start < 0 ? -1 : Bytes.indexOf(bytes, start, to, ']');
        if (end < 0) {
            throw new Malformed();
        }
        return Ints.saturatedCast(AuditMessages.number(bytes, start + MEMBERS.length, end));
    }
}
