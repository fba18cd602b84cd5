package io.cqlens.ingest.audit;

import io.cqlens.core.event.Client;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields that ecAudit's text, eclog and binary records have in common.
 *
 * @param time in epoch milliseconds, or 0 if it is not logged
 * @param status ATTEMPT, SUCCEEDED or FAILED, or empty if it is not logged
 */
public record EcAuditRecord(
        long time, Client client, @Nullable String batch, String status) {
    private static final byte[] LOGIN = Bytes.of("Authentication ");
    private static final byte[] PREPARED = Bytes.of("Prepared: ");

    public LogEntry toEntry(long record, byte[] operation, boolean valuesAppended) {
        if (Bytes.startsWith(operation, 0, operation.length, LOGIN)) {
            return LogEntry.ignored(record, time);
        }
        boolean prepared = Bytes.startsWith(operation, 0, operation.length, PREPARED);
        byte[] text = prepared ? Arrays.copyOfRange(operation, PREPARED.length, operation.length) : operation;
        Envelope envelope = Envelope.of(record, time, prepared ? Outcome.PREPARED : Outcome.EXECUTED, "", client);
        LogEntry.Completion stage = switch (status) {
            case "ATTEMPT" -> LogEntry.Completion.ATTEMPT;
            case "FAILED" -> LogEntry.Completion.FAILURE;
            default -> LogEntry.Completion.SUCCESS;
        };
        if (stage == LogEntry.Completion.FAILURE) {
            // ecAudit gives no cause, so a timeout cannot be told from a refusal.
            envelope = envelope.withOutcome(Outcome.REJECTED, "cause-not-logged");
        }
        boolean unsaid = stage == LogEntry.Completion.SUCCESS && !status.equals("SUCCEEDED");
        var query = new Request.Cql(text, null, valuesAppended && !prepared, unsaid);
        return new LogEntry(new Request(envelope, null, List.of(query), Write.NO_TIMESTAMP), stage, batch, 0);
    }
}
