package io.cqlens.core.skew;

import io.cqlens.core.stored.Stored;
import java.util.Arrays;

/**
 * The keys with the smallest pseudonyms, each with its exact weight (a bottom-k sample). Every node keeps the same keys,
 * so samples add up in any order.
 *
 * @param keys ascending
 * @param limit keys above this were left out, though there was room for them
 */
@Stored("keys weights limit")
public record KeySample(long[] keys, long[] weights, long limit) {
    public static final int CAPACITY = 128;
    public static final KeySample NONE = new KeySample(new long[0], new long[0], Long.MAX_VALUE);

    public KeySample plus(KeySample other) {
        if (other.keys.length == 0 && other.limit >= limit) {
            return this;
        }
        if (keys.length == 0 && limit == Long.MAX_VALUE) {
            return other;
        }
        long lowest = Math.min(limit, other.limit);
        long[] sumKeys = new long[Math.min(keys.length + other.keys.length, CAPACITY)];
        long[] sumWeights = new long[sumKeys.length];
        int size = 0;
        for (int mine = 0, theirs = 0; size < CAPACITY && (mine < keys.length || theirs < other.keys.length); size++) {
            long key = Math.min(
                    mine < keys.length ? keys[mine] : Long.MAX_VALUE,
                    theirs < other.keys.length ? other.keys[theirs] : Long.MAX_VALUE);
            if (key > lowest) {
                break;
            }
            sumKeys[size] = key;
            sumWeights[size] += mine < keys.length && keys[mine] == key ? weights[mine++] : 0;
            sumWeights[size] += theirs < other.keys.length && other.keys[theirs] == key ? other.weights[theirs++] : 0;
        }
        return new KeySample(
                size == sumKeys.length ? sumKeys : Arrays.copyOf(sumKeys, size),
                size == sumKeys.length ? sumWeights : Arrays.copyOf(sumWeights, size),
                size == CAPACITY ? Long.MAX_VALUE : lowest);
    }

    /** The number of distinct keys: exact below the capacity, and otherwise an estimate with a standard error of 9%. */
    public long distinct() {
        if (keys.length < CAPACITY) {
            // The parts that set a limit saw enough smaller keys to fill a sample, even if those parts never arrived.
            return limit == Long.MAX_VALUE ? keys.length : Math.max(CAPACITY, Math.round(keys.length / share(limit)));
        }
        return Math.max(CAPACITY, Math.round((CAPACITY - 1) / share(keys[CAPACITY - 1])));
    }

    /** The share of all pseudonyms that lie below one. */
    private static double share(long key) {
        return (key / 0x1p63 + 1) / 2;
    }

    /** The number of keys seen once, scaled like {@link #distinct}. */
    public double seenOnce() {
        return keys.length == 0
                ? 0
                : (double) Arrays.stream(weights).filter(weight -> weight == 1).count() * distinct() / keys.length;
    }

    public KeySample upTo(long largest) {
        int found = Arrays.binarySearch(keys, largest);
        int size = found < 0 ? -found - 1 : found + 1;
        return size == keys.length
                ? this
                : new KeySample(Arrays.copyOf(keys, size), Arrays.copyOf(weights, size), Math.min(limit, largest));
    }

    public long weightOf(long key) {
        int at = Arrays.binarySearch(keys, key);
        return at < 0 ? 0 : weights[at];
    }

    /** Collects a sample. */
    public static final class Builder {
        private long[] keys = NONE.keys;
        private long[] weights = NONE.weights;
        private int size;

        public void add(long key, long weight) {
            if (size < CAPACITY || key <= keys[CAPACITY - 1]) {
                keep(key, weight);
            }
        }

        private void keep(long key, long weight) {
            int found = Arrays.binarySearch(keys, 0, size, key);
            if (found >= 0) {
                weights[found] += weight;
                return;
            }
            if (size == keys.length && size < CAPACITY) {
                keys = Arrays.copyOf(keys, Math.max(2, size * 2));
                weights = Arrays.copyOf(weights, keys.length);
            }
            int at = -found - 1;
            size = Math.min(size + 1, CAPACITY);
            System.arraycopy(keys, at, keys, at + 1, size - at - 1);
            System.arraycopy(weights, at, weights, at + 1, size - at - 1);
            keys[at] = key;
            weights[at] = weight;
        }

        public KeySample build() {
            return size == 0
                    ? NONE
                    : new KeySample(Arrays.copyOf(keys, size), Arrays.copyOf(weights, size), Long.MAX_VALUE);
        }
    }
}
