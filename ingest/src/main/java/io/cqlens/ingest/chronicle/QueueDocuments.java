package io.cqlens.ingest.chronicle;

import io.cqlens.core.event.Client;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.audit.AuditMessage;
import io.cqlens.ingest.audit.AuditMessages;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.LongRecords;
import io.cqlens.ingest.entry.Malformed;
import io.cqlens.ingest.entry.Origin;
import io.cqlens.ingest.entry.Reasons;
import org.jspecify.annotations.Nullable;

/** Decodes a queue's documents by their {@code type}, since all three logs share one file format. */
final class QueueDocuments {
    /** Every record begins with this field. */
    static final byte[] VERSION = WireFields.name("version");

    private static final byte[] TYPE = WireFields.name("type");
    private static final byte[] MESSAGE = WireFields.name("message");
    private static final byte[] SINGLE_QUERY = Bytes.of("single-query");
    private static final byte[] BATCH = Bytes.of("batch");
    private static final byte[] AUDIT = Bytes.of("audit");
    private static final byte[] ECAUDIT = Bytes.of("ecaudit");
    private static final int NEWEST_ECAUDIT_VERSION = 2;

    private final WireFields fields = new WireFields();
    private final FqlRecords fql = new FqlRecords(fields);
    private final AuditMessages audit = new AuditMessages();
    private final EcAuditRecords ecAudit = new EcAuditRecords();
    private @Nullable Origin origin;

    /** The kind of the last record, and the node that wrote it. */
    private LogKind kind = LogKind.AUDIT;

    private String host = "";

    LogEntry decode(byte[] document, int length, long record) {
        fields.reset(document, length);
        LogEntry entry = read(record);
        if (origin == null && !entry.isSkipped()) {
            origin = originOf(entry.envelope(), length);
        }
        return entry;
    }

    /** It gives the file no origin: version 0.1.0 skipped such a record, and a file must keep the id that it had then. */
    LogEntry decode(LongDocument document, long record) {
        fields.reset(document);
        try {
            return LongRecords.standIn(read(record));
        } catch (Malformed e) {
            throw new Malformed(Reasons.TOO_LARGE);
        } finally {
            fields.reset(new byte[0], 0);
        }
    }

    private LogEntry read(long record) {
        byte[] document = fields.bytes();
        long version = fields.field(VERSION).number();
        fields.field(TYPE).requiredText();
        LogEntry entry;
        kind = LogKind.AUDIT;
        host = "";
        if (version == 0 && (fields.is(SINGLE_QUERY) || fields.is(BATCH))) {
            kind = LogKind.FQL;
            entry = fql.decode(record, fields.is(BATCH));
        } else if (version == 0 && fields.is(AUDIT)) {
            fields.field(MESSAGE).requiredText();
            AuditMessage message = audit.find(document, fields.start(), fields.end());
            if (message == null) {
                throw new Malformed(Reasons.UNKNOWN_LAYOUT);
            }
            entry = message.decode(document, fields.start(), fields.end(), record, Envelope.IN_ORDER_OF_ENDING);
            host = message.host();
        } else if (version <= NEWEST_ECAUDIT_VERSION
                && Bytes.startsWith(document, fields.start(), fields.end(), ECAUDIT)) {
            entry = ecAudit.decode(fields, record);
            host = ecAudit.coordinator();
        } else {
            throw new Malformed(Reasons.UNKNOWN_LAYOUT);
        }
        fields.finish();

        return entry;
    }

    private Origin originOf(Envelope first, int length) {
        Client client = first.client();
        String facts = kind.name() + first.time() + "/" + length + "/" + (client == null ? 0 : client.port());
        return new Origin(Origin.idOf(facts), kind, first.time(), host);
    }

    @Nullable
    Origin origin() {
        return origin;
    }
}
