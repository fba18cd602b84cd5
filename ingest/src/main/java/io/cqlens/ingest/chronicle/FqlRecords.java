package io.cqlens.ingest.chronicle;

import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.DecodeCache;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.LongRecords;
import io.cqlens.ingest.entry.Malformed;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes the full query log's records, from the field after {@code type}. */
final class FqlRecords {
    private static final byte[] START_TIME = WireFields.name("query-start-time");
    private static final byte[] PROTOCOL_VERSION = WireFields.name("protocol-version");
    private static final byte[] OPTIONS = WireFields.name("query-options");
    private static final byte[] GENERATED_TIMESTAMP = WireFields.name("generated-timestamp");
    private static final byte[] GENERATED_NOW = WireFields.name("generated-now-in-seconds");
    private static final byte[] KEYSPACE = WireFields.name("keyspace");
    private static final byte[] QUERY = WireFields.name("query");
    private static final byte[] BATCH_TYPE = WireFields.name("batch-type");
    private static final byte[] QUERIES = WireFields.name("queries");
    private static final byte[] VALUES = WireFields.name("values");
    private static final byte[] LOGGED = Bytes.of("LOGGED");
    private static final byte[] UNLOGGED = Bytes.of("UNLOGGED");
    private static final byte[] COUNTER = Bytes.of("COUNTER");
    /** The protocol counts a batch's members, and a member's values, in two bytes. */
    private static final int MAX_COUNT = 0xFFFF;

    /** Of a batch past the limit, members are kept until their texts come to this. The rest of the room is for values. */
    private static final int MEMBER_TEXT_BYTES = 4 << 20;

    private final WireFields fields;
    private final QueryOptions options;
    private final DecodeCache<String> keyspaces = DecodeCache.keyspaces();

    FqlRecords(WireFields fields) {
        this.fields = fields;
        options = new QueryOptions(fields);
    }

    LogEntry decode(long record, boolean batch) {
        long time = fields.field(START_TIME).number();
        long protocolVersion = fields.field(PROTOCOL_VERSION).number();
        fields.field(OPTIONS);
        options.read(protocolVersion);
        fields.field(GENERATED_TIMESTAMP).number();
        fields.field(GENERATED_NOW).number();
        String keyspace = options.keyspace;
        if (fields.field(KEYSPACE).text() && keyspace == null && fields.end() > fields.start()) {
            keyspace = keyspaces.get(fields.bytes(), fields.start(), fields.end());
        }
        BatchType type = batch ? batchType(fields.field(BATCH_TYPE).requiredText()) : BatchType.NONE;
        List<Request.Cql> queries = batch
                ? members(fields)
                : List.of(new Request.Cql(fields.field(QUERY).requiredText().copy(), options.values, false));
        Outcome outcome = queries.isEmpty() ? Outcome.IGNORED : Outcome.EXECUTED;
        var envelope = new Envelope(
                record,
                1,
                time,
                outcome,
                "",
                type,
                options.consistency,
                options.pageSize,
                options.laterPage,
                null,
                Envelope.IN_ORDER_OF_ENDING,
                null);
        return LogEntry.of(new Request(envelope, keyspace, queries, options.timestamp));
    }

    private static BatchType batchType(WireFields text) {
        if (text.is(LOGGED)) {
            return BatchType.LOGGED;
        }
        if (text.is(UNLOGGED)) {
            return BatchType.UNLOGGED;
        }
        return text.is(COUNTER) ? BatchType.COUNTER : BatchType.UNKNOWN;
    }

    private static List<Request.Cql> members(WireFields fields) {
        int size = count(fields.field(QUERIES));
        List<byte[]> texts = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            fields.requiredText();
            if (!fields.hasCopied(MEMBER_TEXT_BYTES)) {
                texts.add(fields.copy());
            }
        }
        if (count(fields.field(VALUES)) != size) {
            throw new Malformed();
        }
        List<Request.Cql> members = new ArrayList<>(texts.size());
        for (int member = 0; member < size; member++) {
            boolean kept = member == 0 || (member < texts.size() && !fields.hasCopied(LongRecords.KEPT_BYTES));
            int count = count(fields);
            List<byte @Nullable []> values = new ArrayList<>(count);
            for (int i = 0; i < count; i++) {
                values.add(fields.blob() && kept ? fields.copyValue() : null);
            }
            if (kept) {
                members.add(new Request.Cql(texts.get(member), values, false));
            }
        }
        return members;
    }

    private static int count(WireFields fields) {
        int count = fields.count();
        if (count > MAX_COUNT) {
            throw new Malformed();
        }
        return count;
    }
}
