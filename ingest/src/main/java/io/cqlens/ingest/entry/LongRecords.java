package io.cqlens.ingest.entry;

import io.cqlens.core.cql.Abridgement;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.redact.Completeness;
import io.cqlens.core.redact.Request;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Makes do with the two ends of a record that is longer than {@link LogEntry#MAX_BYTES}. Such a request is evidence
 * for the rules about size, and its ends name its table and key.
 */
public final class LongRecords {
    /** Even a blob in hex is then seen to pass 5 MiB, from which a value's size is of high severity by default. */
    public static final int HEAD_BYTES = 11 << 20;

    /** Room for a WHERE clause with the longest key that Cassandra allows, in hex. */
    public static final int TAIL_BYTES = 256 << 10;

    public static final int KEPT_BYTES = HEAD_BYTES + TAIL_BYTES;

    private LongRecords() {}

    /** Drops the middle of a range in place, and returns its new end. */
    public static int keepEnds(byte[] bytes, int from, int to) {
        if (to - from <= KEPT_BYTES) {
            return to;
        }
        System.arraycopy(bytes, to - TAIL_BYTES, bytes, from + HEAD_BYTES, TAIL_BYTES);
        return from + KEPT_BYTES;
    }

    /** The array, or a longer copy with room for so many bytes, up to the limit of a record. */
    public static byte[] withRoom(byte[] bytes, int needed) {
        return Math.min(needed, LogEntry.MAX_BYTES) <= bytes.length
                ? bytes
                : Arrays.copyOf(bytes, Math.min(Math.max(needed, 2 * bytes.length), LogEntry.MAX_BYTES));
    }

    /** Adds a range to an array {@link #withRoom}, which loses its middle whenever it is full. Returns the new length. */
    public static int append(byte[] into, int length, byte[] source, int from, int to) {
        int end = length;
        for (int at = from; at < to; ) {
            end = end == into.length ? keepEnds(into, 0, end) : end;
            int count = Math.min(to - at, into.length - end);
            System.arraycopy(source, at, into, end, count);
            at += count;
            end += count;
        }
        return end;
    }

    /**
     * What stands in for a record that was decoded from its ends. It counts as unparsed. It is also unconfirmed, because
     * a lost quote can put a value's words where names stand.
     *
     * @throws Malformed if the ends make no statement
     */
    public static LogEntry standIn(LogEntry ends) {
        Request request = ends.request();
        List<Request.Cql> queries = new ArrayList<>();
        for (Request.Cql query : request.queries()) {
            byte[] text = Abridgement.ofEnds(query.text(), Math.max(0, query.text().length - TAIL_BYTES));
            var shorter = new Request.Cql(text, query.values(), query.valuesAppended(), true);
            // A SELECT that now stops at its table may have lost its WHERE clause.
            if (Completeness.of(shorter) != Completeness.WHOLE) {
                throw new Malformed(Reasons.TOO_LARGE);
            }
            queries.add(shorter);
        }
        if (queries.isEmpty()) {
            throw new Malformed(Reasons.TOO_LARGE);
        }
        Envelope envelope = request.envelope();
        if (envelope.outcome() == Outcome.EXECUTED) {
            envelope = envelope.withOutcome(Outcome.UNPARSED, Reasons.TOO_LARGE);
        }
        return new LogEntry(request.with(envelope, queries), ends.stage(), ends.batch(), ends.members());
    }
}
