package io.cqlens.ingest.chronicle;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.event.Client;
import io.cqlens.ingest.audit.EcAuditRecord;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.DecodeCache;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Reasons;

/**
 * Decodes ecAudit's binary records, from the field after {@code type}. Every version keeps its fields in one order and
 * names them, so the bitmap that later versions add is not needed.
 */
final class EcAuditRecords {
    private static final byte[] BITMAP = WireFields.name("fields");
    private static final byte[] TIMESTAMP = WireFields.name("timestamp");
    private static final byte[] CLIENT_IP = WireFields.name("client_ip");
    private static final byte[] CLIENT_PORT = WireFields.name("client_port");
    private static final byte[] COORDINATOR_IP = WireFields.name("coordinator_ip");
    private static final byte[] USER = WireFields.name("user");
    private static final byte[] BATCH_ID = WireFields.name("batchId");
    private static final byte[] STATUS = WireFields.name("status");
    private static final byte[] OPERATION = WireFields.name("operation");
    private static final byte[] NAKED_OPERATION = WireFields.name("naked_operation");
    private static final byte[] SUBJECT = WireFields.name("subject");

    private final DecodeCache<String> addresses = new DecodeCache<>(Bytes::address);
    private final DecodeCache<String> words = new DecodeCache<>(bytes -> new String(bytes, UTF_8));
    private String coordinator = "";

    LogEntry decode(WireFields fields, long record) {
        if (fields.has(BITMAP)) {
            fields.number();
        }
        long time = fields.has(TIMESTAMP) ? fields.number() : 0;
        String address = fields.has(CLIENT_IP) && fields.blob() ? last(addresses, fields) : "";
        int port = fields.has(CLIENT_PORT) ? (int) fields.number() & 0xFFFF : 0;
        coordinator = fields.has(COORDINATOR_IP) && fields.blob() ? last(addresses, fields) : "";
        String user = fields.has(USER) && fields.text() ? last(words, fields) : "";
        String batch = fields.has(BATCH_ID) ? fields.uuid() : null;
        String status = fields.has(STATUS) && fields.text() ? last(words, fields) : "";
        byte[] operation = fields.has(OPERATION) && fields.text() ? fields.copy() : null;
        byte[] naked = fields.has(NAKED_OPERATION) && fields.text() ? fields.copy() : null;
        if (fields.has(SUBJECT)) {
            fields.text();
        }
        byte[] text = operation != null ? operation : naked;
        if (text == null) {
            return LogEntry.skipped(record, Reasons.NO_STATEMENT);
        }
        return new EcAuditRecord(time, new Client(user, address, port), batch, status)
                .toEntry(record, text, operation != null);
    }

    /** The node that wrote the last record, or empty. */
    String coordinator() {
        return coordinator;
    }

    private static String last(DecodeCache<String> recent, WireFields fields) {
        return recent.get(fields.bytes(), fields.start(), fields.end());
    }
}
