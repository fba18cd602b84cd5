package io.cqlens.core.redact;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** A map from bytes and a keyspace that a look-up allocates nothing in. It starts afresh when it is full. */
final class TextCache<V> {
    private static final int ENTRY_WEIGHT = 100;

    /** Comparable, so that texts with one checksum end up in a tree and not in a list. */
    private static final class TextKey implements Comparable<TextKey> {
        byte[] bytes = new byte[0];
        int length;
        String keyspace = "";
        int hash;

        @Override
        public int compareTo(TextKey other) {
            int order = Arrays.compare(bytes, 0, length, other.bytes, 0, other.length);
            return order != 0 ? order : keyspace.compareTo(other.keyspace);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            if (!(other instanceof TextKey key) || !keyspace.equals(key.keyspace)) {
                return false;
            }
            // Only the comparison of whole arrays is an intrinsic on every processor.
            return (length == bytes.length && key.length == key.bytes.length)
                    ? Arrays.equals(bytes, key.bytes)
                    : Arrays.equals(bytes, 0, length, key.bytes, 0, key.length);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }

    private final Map<TextKey, V> entries = new HashMap<>();

    /** The processor computes this one, so it is fast from the first call. */
    private final CRC32C checksum = new CRC32C();

    private final int maxWeight;
    private TextKey probe = new TextKey();
    private int weight;

    /** @param maxWeight about the most bytes of text that it holds */
    TextCache(int maxWeight) {
        this.maxWeight = maxWeight;
    }

    @Nullable
    V get(byte[] bytes, int length, String keyspace) {
        checksum.reset();
        checksum.update(bytes, 0, length);
        probe.bytes = bytes;
        probe.length = length;
        probe.keyspace = keyspace;
        probe.hash = (int) checksum.getValue();
        return entries.get(probe);
    }

    /** The hash of the key that was last looked up. */
    int lastHash() {
        return probe.hash;
    }

    /** Adds a value under the key that was last looked up. */
    void putLast(V value) {
        if (weight > maxWeight) {
            clear();
        }
        weight += ENTRY_WEIGHT + probe.length;
        probe.bytes = Arrays.copyOf(probe.bytes, probe.length);
        entries.put(probe, value);
        probe = new TextKey();
    }

    void clear() {
        entries.clear();
        weight = 0;
    }
}
