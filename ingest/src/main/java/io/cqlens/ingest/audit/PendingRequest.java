package io.cqlens.ingest.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request that is being put together from its audit records. */
final class PendingRequest<F> {
    /** What an attempt and the record of its failure have in common. */
    record Attempt(@Nullable Client client, String text) {
        static Attempt of(Request request) {
            return new Attempt(
                    request.envelope().client(),
                    new String(request.queries().get(0).text(), ISO_8859_1));
        }
    }

    /** What a request costs in memory beside its text. */
    private static final int OVERHEAD_BYTES = 300;

    private static final int BATCH_OPENING_BYTES = 64;

    final F file;
    final LogEntry first;
    /** The latest time in the log when its first record was read. */
    final long logTime;
    /** When its latest record was read, by the reader's clock. */
    long touched;

    long bytes;

    /**
     * How many records had been unreadable or unmatched when this request began. If that count grows, one of the lost
     * records may have been this request's failure.
     */
    long doubtsBefore;

    /** Whether the node was seen to go on logging soon after it, and so did not die before it could log a failure. */
    boolean outlived;

    @Nullable
    Attempt attempt;

    /** An identical attempt before this one that is still open. */
    @Nullable
    PendingRequest<F> earlier;

    private final List<Request.Cql> queries = new ArrayList<>(1);
    private @Nullable String keyspace;
    private Envelope envelope;
    private int records;
    private boolean failed;

    PendingRequest(LogEntry first, F file, long logTime) {
        this.first = first;
        this.file = file;
        this.logTime = logTime;
        envelope = first.envelope();
    }

    void add(LogEntry entry, long now) {
        records++;
        touched = now;
        if (entry.stage() == LogEntry.Completion.FAILURE && first.stage() == LogEntry.Completion.ATTEMPT) {
            failed = true;
            envelope = envelope.withOutcome(
                    entry.envelope().outcome(), entry.envelope().reason());
            return;
        }
        if (entry.envelope().outcome() == Outcome.UNPARSED) {
            envelope = envelope.withOutcome(Outcome.UNPARSED, entry.envelope().reason());
        }
        bytes += OVERHEAD_BYTES;
        keyspace = keyspace != null ? keyspace : entry.request().keyspace();
        for (Request.Cql query : entry.request().queries()) {
            if (!repeatsBatchText(query)) {
                bytes += query.text().length;
                queries.add(query);
            }
        }
    }

    /** A batch that was sent as one text may be logged whole for each of its members. */
    private boolean repeatsBatchText(Request.Cql query) {
        byte[] text = query.text();
        return queries.size() == 1
                && Arrays.equals(text, queries.get(0).text())
                && Bytes.string(text, 0, Math.min(text.length, BATCH_OPENING_BYTES))
                        .strip()
                        .regionMatches(true, 0, "begin", 0, "begin".length());
    }

    /** Whether no further record can belong to it. */
    boolean isComplete() {
        if (first.batch() == null) {
            return failed || first.stage() != LogEntry.Completion.ATTEMPT;
        }
        return first.members() > 0 && queries.size() >= first.members();
    }

    Request toRequest() {
        if (records == 1 && first.batch() == null) {
            return first.request();
        }
        var joined = new Envelope(
                envelope.record(),
                records,
                envelope.time(),
                queries.isEmpty() ? Outcome.IGNORED : envelope.outcome(),
                envelope.reason(),
                first.batch() == null ? BatchType.NONE : BatchType.UNKNOWN,
                envelope.consistency(),
                Envelope.PAGE_SIZE_UNKNOWN,
                false,
                envelope.client(),
                envelope.millis(),
                null);
        return new Request(joined, keyspace, queries, Write.NO_TIMESTAMP);
    }
}
