package io.cqlens.ingest.entry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Remembers what recent short byte ranges decoded to. A log repeats a few keyspaces and clients endlessly. */
public final class DecodeCache<T> {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int SLOT_BITS = 10;
    private static final int MAX_KEY_BYTES = 1024;
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private record Decoded<T>(byte[] key, T value) {}

    private final List<@Nullable Decoded<T>> slots = new ArrayList<>(Collections.nCopies(1 << SLOT_BITS, null));
    private final Function<byte[], T> decode;

    public DecodeCache(Function<byte[], T> decode) {
        this.decode = decode;
    }

    /** Keyspace names. Damage can put any bytes where a name belongs, and those must not travel as one. */
    public static DecodeCache<String> keyspaces() {
        return new DecodeCache<>(bytes -> {
            String name = new String(bytes, UTF_8);
            if (!name.matches("\\w+")) {
                throw new Malformed();
            }
            return name;
        });
    }

    /** The same for a range that may rightly be too long to remember. */
    public T getOfAnyLength(byte[] bytes, int from, int to) {
        return to - from > MAX_KEY_BYTES ? decode.apply(Arrays.copyOfRange(bytes, from, to)) : get(bytes, from, to);
    }

    public T get(byte[] bytes, int from, int to) {
        if (to - from > MAX_KEY_BYTES) {
            throw new Malformed();
        }
        long hash = 0;
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            hash = (Long.rotateLeft(hash, 23) ^ (long) LONGS.get(bytes, at)) * GOLDEN_RATIO;
        }
        for (; at < to; at++) {
            hash = (hash ^ bytes[at]) * GOLDEN_RATIO;
        }
        int index = (int) (hash >>> (Long.SIZE - SLOT_BITS));
        Decoded<T> slot = slots.get(index);
        if (slot == null || slot.key.length != to - from || !Bytes.startsWith(bytes, from, to, slot.key)) {
            byte[] key = Arrays.copyOfRange(bytes, from, to);
            slot = new Decoded<>(key, decode.apply(key));
            slots.set(index, slot);
        }
        return slot.value;
    }
}
