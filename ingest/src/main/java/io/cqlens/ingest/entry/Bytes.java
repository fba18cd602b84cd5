package io.cqlens.ingest.entry;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteOrder;

/** Searches in ranges of a byte array, so that a record need not become a string. */
public final class Bytes {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private Bytes() {}

    public static byte[] of(String text) {
        return text.getBytes(ISO_8859_1);
    }

    public static boolean startsWith(byte[] bytes, int from, int to, byte[] prefix) {
        int length = prefix.length;
        if (length > to - from) {
            return false;
        }
        // Arrays.equals on a range has no intrinsic on ARM, and a record has a dozen short names to compare.
        long different = 0;
        if (length < Long.BYTES) {
            for (int i = 0; i < length; i++) {
                different |= bytes[from + i] ^ prefix[i];
            }
            return different == 0;
        }
        int last = length - Long.BYTES;
        for (int i = 0; i < last; i += Long.BYTES) {
            different |= (long) LONGS.get(bytes, from + i) ^ (long) LONGS.get(prefix, i);
        }
        return different == 0 && (long) LONGS.get(bytes, from + last) == (long) LONGS.get(prefix, last);
    }

    /** The first index of the byte in the range, or -1. */
    public static int indexOf(byte[] bytes, int from, int to, int wanted) {
        for (int i = from; i < to; i++) {
            if (bytes[i] == wanted) {
                return i;
            }
        }
        return -1;
    }

    /** The first index of the sequence in the range, or -1. */
    public static int indexOf(byte[] bytes, int from, int to, byte[] wanted) {
        int at = indexOf(bytes, from, to, wanted[0]);
        while (at >= 0 && !startsWith(bytes, at, to, wanted)) {
            at = indexOf(bytes, at + 1, to, wanted[0]);
        }
        return at;
    }

    /** The last index of the sequence in the range, or -1. */
    public static int lastIndexOf(byte[] bytes, int from, int to, byte[] wanted) {
        for (int i = to - wanted.length; i >= from; i--) {
            if (bytes[i] == wanted[0] && startsWith(bytes, i, to, wanted)) {
                return i;
            }
        }
        return -1;
    }

    /** Where the range ends without the spaces and carriage returns at its end. */
    public static int trimEnd(byte[] bytes, int from, int to) {
        int end = to;
        while (end > from && (bytes[end - 1] == ' ' || bytes[end - 1] == '\r')) {
            end--;
        }
        return end;
    }

    /**
     * An IP address as text.
     *
     * @throws Malformed if it has neither 4 nor 16 bytes
     */
    public static String address(byte[] bytes) {
        try {
            return InetAddress.getByAddress(bytes).getHostAddress();
        } catch (UnknownHostException wrongLength) {
            throw new Malformed();
        }
    }

    /** The range as one character for each byte, so that a pattern's indices are offsets. */
    public static String chars(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, ISO_8859_1);
    }

    /** The text that a piece of {@link #chars} stands for. */
    public static String asUtf8(String chars) {
        return new String(of(chars), UTF_8);
    }

    public static String string(byte[] bytes, int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }
}
