package io.cqlens.core.redact;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** SipHash-2-4. Guava has it too, but allocates a hasher and a buffer for each call. */
final class SipHash {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private SipHash() {}

    static long hash(long k0, long k1, byte[] data, int from, int to) {
        long v0 = k0 ^ 0x736f6d6570736575L;
        long v1 = k1 ^ 0x646f72616e646f6dL;
        long v2 = k0 ^ 0x6c7967656e657261L;
        long v3 = k1 ^ 0x7465646279746573L;
        int lastWord = (to - from) / 8;
        // One pass for each word, the last of which holds the length, and one more to finish.
        for (int i = 0; i <= lastWord + 1; i++) {
            long word = 0;
            int rounds = 2;
            if (i > lastWord) {
                v2 ^= 0xff;
                rounds = 4;
            } else {
                int start = from + 8 * i;
                word = littleEndian(data, start, Math.min(start + 8, to));
                word |= i == lastWord ? (long) (to - from) << 56 : 0;
            }
            v3 ^= word;
            for (int round = 0; round < rounds; round++) {
                v0 += v1;
                v2 += v3;
                v1 = Long.rotateLeft(v1, 13) ^ v0;
                v3 = Long.rotateLeft(v3, 16) ^ v2;
                v0 = Long.rotateLeft(v0, 32) + v3;
                v2 += v1;
                v1 = Long.rotateLeft(v1, 17) ^ v2;
                v3 = Long.rotateLeft(v3, 21) ^ v0;
                v2 = Long.rotateLeft(v2, 32);
            }
            v0 ^= word;
        }
        return v0 ^ v1 ^ v2 ^ v3;
    }

    static long littleEndian(byte[] data, int from, int to) {
        if (to - from == Long.BYTES) {
            return (long) LONGS.get(data, from);
        }
        long word = 0;
        for (int i = to - 1; i >= from; i--) {
            word = word << 8 | (data[i] & 0xFF);
        }
        return word;
    }
}
