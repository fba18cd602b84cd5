package io.cqlens.ingest.entry;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One log record. Most are a whole request; audit logs spread some requests over several.
 *
 * @param batch the id of the protocol batch that it belongs to, or null
 * @param members the number of members that a batch summary announces, else 0
 */
public record LogEntry(
        Request request, Completion stage, @Nullable String batch, int members) {
    /** The most bytes of one record that are held, which is also the largest request that Cassandra accepts by default. */
    public static final int MAX_BYTES = 16 << 20;

    /** What the record says about the end of its request. */
    public enum Completion {
        /** Cassandra logged it with its outcome. */
        SETTLED,
        /** ecAudit logged it after it succeeded. */
        SUCCESS,
        /** ecAudit logged it before it ran, so a record of its failure may follow. */
        ATTEMPT,
        /** ecAudit's record of a failure, which repeats the attempt where attempts are logged. */
        FAILURE
    }

    public static LogEntry of(Request request) {
        return new LogEntry(request, Completion.SETTLED, null, 0);
    }

    /** A record that could not be read. The reader fills in the time of a neighbour. */
    public static LogEntry skipped(long record, String reason) {
        return bare(record, 0, Outcome.SKIPPED, reason);
    }

    /** A record that is no request. */
    public static LogEntry ignored(long record, long time) {
        return bare(record, time, Outcome.IGNORED, "");
    }

    private static LogEntry bare(long record, long time, Outcome outcome, String reason) {
        return of(new Request(Envelope.of(record, time, outcome, reason, null), null, List.of(), Write.NO_TIMESTAMP));
    }

    public Envelope envelope() {
        return request.envelope();
    }

    /** The same record at another time. */
    public LogEntry at(long time) {
        Envelope old = envelope();
        var dated = new Envelope(
                old.record(),
                old.records(),
                time,
                old.outcome(),
                old.reason(),
                old.batchType(),
                old.consistency(),
                old.pageSize(),
                old.laterPage(),
                old.client(),
                old.millis(),
                old.probe());
        return new LogEntry(request.with(dated, request.queries()), stage, batch, members);
    }

    public boolean isSkipped() {
        return envelope().outcome() == Outcome.SKIPPED;
    }
}
