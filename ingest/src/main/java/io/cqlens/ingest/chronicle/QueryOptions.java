package io.cqlens.ingest.chronicle;

import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Write;
import io.cqlens.ingest.entry.DecodeCache;
import io.cqlens.ingest.entry.Malformed;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request's options, which FQL keeps in the big-endian encoding of the native protocol. Reused between records. */
final class QueryOptions {
    private static final Consistency[] LEVELS = Consistency.values();
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final int FIRST_VERSION_WITH_WIDE_FLAGS = 5;
    private static final int VALUES = 0x01;
    private static final int PAGE_SIZE = 0x04;
    private static final int PAGING_STATE = 0x08;
    private static final int SERIAL_CONSISTENCY = 0x10;
    private static final int TIMESTAMP = 0x20;
    private static final int KEYSPACE = 0x80;

    Consistency consistency = Consistency.ONE;
    List<byte @Nullable []> values = List.of();
    int pageSize;
    boolean laterPage;
    long timestamp;

    @Nullable
    String keyspace;

    private final DecodeCache<String> keyspaces = DecodeCache.keyspaces();
    private final WireFields fields;
    private int left;

    QueryOptions(WireFields fields) {
        this.fields = fields;
    }

    /** Reads the byte array that comes next. */
    void read(long protocolVersion) {
        left = fields.blobLength();
        int level = (int) number(2);
        if (level >= LEVELS.length) {
            throw new Malformed();
        }
        consistency = LEVELS[level];
        int flags = (int) number(protocolVersion >= FIRST_VERSION_WITH_WIDE_FLAGS ? 4 : 1);
        values = (flags & VALUES) != 0 ? readValues() : List.of();
        pageSize = (flags & PAGE_SIZE) != 0 ? Math.max((int) number(4), Envelope.UNPAGED) : Envelope.UNPAGED;
        laterPage = (flags & PAGING_STATE) != 0;
        if (laterPage) {
            take(Math.max((int) number(4), 0));
        }
        if ((flags & SERIAL_CONSISTENCY) != 0) {
            take(2);
        }
        timestamp = (flags & TIMESTAMP) != 0 ? number(8) : Write.NO_TIMESTAMP;
        keyspace = null;
        if ((flags & KEYSPACE) != 0) {
            take((int) number(2));
            keyspace = keyspaces.get(fields.bytes(), fields.start(), fields.end());
        }
        take(left);
    }

    private List<byte @Nullable []> readValues() {
        int count = (int) number(2);
        List<byte @Nullable []> read = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            int length = (int) number(4);
            if (length == -1) {
                read.add(null);
            } else {
                // The protocol's -2 for "unset" becomes an empty value, as Cassandra itself logs it.
                take(length == -2 ? 0 : length);
                read.add(fields.copyValue());
            }
        }
        return read;
    }

    private long number(int size) {
        take(size);
        byte[] bytes = fields.bytes();
        int at = fields.start();
        return switch (size) {
            case Long.BYTES -> (long) LONGS.get(bytes, at);
            case Integer.BYTES -> Integer.toUnsignedLong((int) INTS.get(bytes, at));
            case Short.BYTES -> (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
            default -> bytes[at] & 0xFF;
        };
    }

    private void take(int count) {
        if (count > left) {
            throw new Malformed();
        }
        left -= count;
        fields.item(count);
    }
}
