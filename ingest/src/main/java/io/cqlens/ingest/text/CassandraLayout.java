package io.cqlens.ingest.text;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.redact.Completeness;
import io.cqlens.ingest.audit.AuditMessage;
import io.cqlens.ingest.audit.AuditMessages;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import org.jspecify.annotations.Nullable;

/** Cassandra's own message behind any prefix, as FileAuditLogger and auditlogviewer print it. */
final class CassandraLayout implements TextLayout {
    private final AuditMessages messages = new AuditMessages();

    @Override
    public @Nullable Opened open(Line line) {
        AuditMessage found = messages.find(line.bytes(), line.from(), line.to());
        return found == null ? null : new OpenedMessage(found, found.start(), found.operation(), found.host());
    }

    private record OpenedMessage(AuditMessage fields, int start, int operation, String host) implements Opened {
        @Override
        public boolean quotesPair(byte[] bytes, int length) {
            return fields.isWellFormed();
        }

        @Override
        public Completeness completeness(byte[] bytes, int length) {
            if (AuditMessage.isSummary(bytes, operation, length)) {
                return Bytes.indexOf(bytes, 0, length, '\n') < 0 ? Completeness.WHOLE : Completeness.BROKEN;
            }
            return fields.isWellFormed() ? ofCql(bytes, length, false) : Completeness.UNFINISHED;
        }

        @Override
        public LogEntry close(byte[] bytes, int length, long record) {
            int millis = fields.isTimed() ? LoggerStamp.millisSince(fields.time(), bytes, start) : Envelope.NOT_TIMED;
            return fields.decode(bytes, 0, length, record, millis);
        }
    }
}
