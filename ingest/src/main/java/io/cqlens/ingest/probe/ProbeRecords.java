package io.cqlens.ingest.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.ClientApp;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.ProbeFacts;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.audit.FailedOperation;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.DecodeCache;
import io.cqlens.ingest.entry.Malformed;
import io.cqlens.ingest.entry.Reasons;
import io.cqlens.probe.ring.RecordFormat;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns a record that is laid out as in {@link RecordFormat} into a request. */
public final class ProbeRecords {
    private static final Consistency[] LEVELS = Consistency.values();

    /** Error codes of the native protocol. Other failures are told apart by their messages, as in an audit log. */
    private static final int UNAUTHORIZED = 0x2100;

    private static final int UNPREPARED = 0x2500;

    private record Sender(
            String role, String address, @Nullable ClientApp app) {}

    private record Ending(Outcome outcome, String reason) {}

    private final DecodeCache<Sender> senders = new DecodeCache<>(ProbeRecords::sender);
    private final DecodeCache<String> keyspaces = new DecodeCache<>(ProbeRecords::keyspace);

    /**
     * Never fails: a record that makes no sense comes back as skipped.
     *
     * @param otherwise the time to give such a record
     */
    public Request decode(ByteBuffer in, long number, boolean startsSlice, long otherwise) {
        try {
            return decode(in, number, startsSlice);
        } catch (Malformed | BufferUnderflowException e) {
            var envelope = new Envelope(
                    number,
                    1,
                    otherwise,
                    Outcome.SKIPPED,
                    Reasons.DAMAGED_RECORD,
                    BatchType.NONE,
                    null,
                    Envelope.PAGE_SIZE_UNKNOWN,
                    false,
                    null,
                    Envelope.NOT_TIMED,
                    new ProbeFacts(startsSlice, false, 0, false, null));
            return new Request(envelope, null, List.of(), Write.NO_TIMESTAMP);
        }
    }

    /** The time of a record that is not yet decoded, or 0. */
    public static long timeOf(ByteBuffer record) {
        return record.remaining() < Long.BYTES ? 0 : record.getLong(record.position());
    }

    private Request decode(ByteBuffer in, long number, boolean startsSlice) {
        long time = in.getLong();
        int type = in.get();
        int flags = in.get();
        int level = in.get();
        int pageSize = in.getInt();
        long timestamp = in.getLong();
        int millis = in.getInt();
        int rows = in.getInt();
        Ending ending = ending(type, flags, in.getInt(), name(in));
        String keyspace = cached(in, keyspaces);
        int port = Short.toUnsignedInt(in.getShort());
        Sender sender = cached(in, senders);
        List<Request.Cql> queries = new ArrayList<>(1);
        for (int left = count(in, in.getInt()); left > 0; left--) {
            queries.add(statement(in));
        }
        if (level >= LEVELS.length || rows < 0) {
            throw new Malformed();
        }
        BatchType batchType = batchType(type);
        boolean emptyBatch = batchType != BatchType.NONE && queries.isEmpty() && ending.outcome == Outcome.EXECUTED;
        var envelope = new Envelope(
                number,
                1,
                time,
                emptyBatch ? Outcome.IGNORED : ending.outcome,
                ending.reason,
                batchType,
                level < 0 ? null : LEVELS[level],
                Math.max(pageSize, Envelope.UNPAGED),
                (flags & RecordFormat.LATER_PAGE) != 0,
                new Client(sender.role, sender.address, port),
                Math.max(millis, Envelope.NOT_TIMED),
                new ProbeFacts(
                        startsSlice,
                        type == RecordFormat.QUERY,
                        rows,
                        (flags & RecordFormat.NOT_APPLIED) != 0,
                        sender.app));
        return new Request(
                envelope,
                keyspace.isEmpty() ? null : keyspace,
                queries,
                timestamp == RecordFormat.NO_TIMESTAMP ? Write.NO_TIMESTAMP : timestamp);
    }

    private static Ending ending(int type, int flags, int errorCode, String message) {
        if (errorCode == UNPREPARED) {
            return new Ending(Outcome.REJECTED, "unprepared");
        }
        if (errorCode != RecordFormat.SUCCEEDED) {
            FailedOperation failure = FailedOperation.ofMessage(message, errorCode == UNAUTHORIZED);
            return new Ending(failure.outcome(), failure.reason());
        }
        if (type == RecordFormat.PREPARE) {
            return new Ending(Outcome.PREPARED, "");
        }
        return (flags & RecordFormat.TOO_LARGE) == 0
                ? new Ending(Outcome.EXECUTED, "")
                : new Ending(Outcome.UNPARSED, Reasons.TOO_LARGE);
    }

    private static BatchType batchType(int type) {
        return switch (type) {
            case RecordFormat.QUERY, RecordFormat.EXECUTE, RecordFormat.PREPARE -> BatchType.NONE;
            case RecordFormat.LOGGED_BATCH -> BatchType.LOGGED;
            case RecordFormat.UNLOGGED_BATCH -> BatchType.UNLOGGED;
            case RecordFormat.COUNTER_BATCH -> BatchType.COUNTER;
            default -> throw new Malformed();
        };
    }

    private static Request.Cql statement(ByteBuffer in) {
        byte[] text = bytes(in, in.getInt());
        int count = in.getInt();
        if (count == RecordFormat.NO_VALUES) {
            return new Request.Cql(text, null, false);
        }
        List<byte @Nullable []> values = new ArrayList<>(count(in, count));
        Map<Integer, Request.ValueSize> sizesOnly = Map.of();
        for (int i = 0; i < count; i++) {
            int length = in.getInt();
            if (length == RecordFormat.SIZE_ONLY) {
                sizesOnly = sizesOnly.isEmpty() ? new HashMap<>() : sizesOnly;
                sizesOnly.put(i, new Request.ValueSize(Math.max(in.getInt(), 0), Math.max(in.getInt(), 0)));
            }
            values.add(length == RecordFormat.SIZE_ONLY || length == RecordFormat.NULL ? null : bytes(in, length));
        }
        return new Request.Cql(text, values, false, false, sizesOnly);
    }

    private static Sender sender(byte[] fields) {
        ByteBuffer in = ByteBuffer.wrap(fields);
        byte[] ip = bytes(in, in.getShort());
        String address = ip.length == 0 ? "" : Bytes.address(ip);
        String role = name(in);
        String driver = ClientApp.software(name(in), name(in));
        String name = name(in);
        String application = ClientApp.software(name, name(in));
        boolean worthListing = !(driver + application).isEmpty() && !name.equals(ClientApp.OWN_NAME);
        return new Sender(role, address, worthListing ? new ClientApp(role, address, driver, application) : null);
    }

    /** A client can name any text as a request's keyspace, and that must not travel as a name. */
    private static String keyspace(byte[] bytes) {
        String name = new String(bytes, UTF_8);
        return name.matches("\\w+") ? name : "";
    }

    private static <T> T cached(ByteBuffer in, DecodeCache<T> cache) {
        int length = count(in, in.getShort());
        int from = in.arrayOffset() + in.position();
        in.position(in.position() + length);
        return cache.getOfAnyLength(in.array(), from, from + length);
    }

    private static String name(ByteBuffer in) {
        int length = in.getShort();
        return length == 0 ? "" : new String(bytes(in, length), UTF_8);
    }

    private static byte[] bytes(ByteBuffer in, int length) {
        byte[] bytes = new byte[count(in, length)];
        in.get(bytes);
        return bytes;
    }

    /** Each thing that is counted takes at least a byte, so damage cannot have more allotted than the record holds. */
    private static int count(ByteBuffer in, int count) {
        if (count < 0 || count > in.remaining()) {
            throw new Malformed();
        }
        return count;
    }
}
