package io.cqlens.ingest.chronicle;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.LongRecords;
import io.cqlens.ingest.entry.Malformed;
import io.cqlens.ingest.entry.Reasons;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;
import net.openhft.chronicle.wire.BinaryWireCode;
import org.jspecify.annotations.Nullable;

/**
 * Reads one document of Chronicle's binary wire in place. Chronicle's own reader makes a string of every name and
 * text, which costs more than the whole analysis of a record. Anything unexpected throws {@link Malformed}.
 */
final class WireFields {
    private static final VarHandle SHORTS = littleEndian(short[].class);
    private static final VarHandle INTS = littleEndian(int[].class);
    private static final VarHandle LONGS = littleEndian(long[].class);
    private static final int UUID_BYTES = 16;

    /** More than the longest name of a field. */
    private static final int LOOKAHEAD_BYTES = 64;

    /** Cassandra's limit for a key, which must stay whole to have its pseudonym. */
    private static final int KEY_BYTES = 64 << 10;

    /** Null if the bytes are the whole document. */
    private @Nullable LongDocument source;

    private long copied;
    private byte[] bytes = new byte[0];
    private int at;
    private int limit;
    private int start;
    private int end;

    private static VarHandle littleEndian(Class<?> type) {
        return MethodHandles.byteArrayViewVarHandle(type, ByteOrder.LITTLE_ENDIAN);
    }

    /** A field's name as the wire holds it. */
    static byte[] name(String name) {
        return Bytes.of((char) (BinaryWireCode.FIELD_NAME0 + name.length()) + name);
    }

    void reset(byte[] document, int length) {
        bytes = document;
        at = 0;
        limit = length;
        source = null;
    }

    /** Begins a document that is past the limit. An item of it that is longer than the window loses its middle. */
    void reset(LongDocument document) {
        reset(document.window, 0);
        source = document;
        copied = 0;
    }

    /** Whether so much has been copied from a document past the limit. */
    boolean hasCopied(int count) {
        return source != null && copied >= count;
    }

    /** Steps over the next field's name, which must be the given one. */
    WireFields field(byte[] name) {
        if (!has(name)) {
            throw new Malformed();
        }
        return this;
    }

    /** Steps over the next field's name if it is the given one. */
    boolean has(byte[] name) {
        skipPadding();
        if (!Bytes.startsWith(bytes, at, limit, name)) {
            return false;
        }
        at += name.length;
        return true;
    }

    /** Steps over all that comes before a later field, and over its name. False if there is none. */
    boolean find(byte[] name) {
        int found = Bytes.indexOf(bytes, at, limit, name);
        at = found < 0 ? at : found + name.length;
        return found >= 0;
    }

    /** Where a number of 8 bytes lies that its writer changes in place. Of an array of them, the first. */
    int placeOfLong() {
        int code = code();
        if (code == BinaryWireCode.I64_ARRAY) {
            // Its capacity and its length.
            take(2 * Long.BYTES);
        } else if (code != BinaryWireCode.INT64) {
            throw new Malformed();
        }
        return take(Long.BYTES);
    }

    /** The writer picks the smallest encoding that holds a number exactly, be it a float. */
    long number() {
        int code = code();
        return switch (code) {
            case BinaryWireCode.INT64 -> (long) LONGS.get(bytes, take(8));
            case BinaryWireCode.UINT8 -> bytes[take(1)] & 0xFF;
            case BinaryWireCode.INT32 -> (int) INTS.get(bytes, take(4));
            case BinaryWireCode.FLOAT32 -> (long) Float.intBitsToFloat((int) INTS.get(bytes, take(4)));
            case BinaryWireCode.FLOAT64 -> (long) Double.longBitsToDouble((long) LONGS.get(bytes, take(8)));
            case BinaryWireCode.INT8 -> bytes[take(1)];
            case BinaryWireCode.INT16 -> (short) SHORTS.get(bytes, take(2));
            case BinaryWireCode.UINT16 -> (short) SHORTS.get(bytes, take(2)) & 0xFFFF;
            case BinaryWireCode.UINT32 -> (int) INTS.get(bytes, take(4)) & 0xFFFF_FFFFL;
            default -> {
                if (code > Byte.MAX_VALUE) {
                    throw new Malformed();
                }
                yield code;
            }
        };
    }

    /** A number of items to follow, each of which takes a byte or more. */
    int count() {
        long count = number();
        if (count < 0 || count > limit - at + unread()) {
            throw new Malformed();
        }
        return (int) count;
    }

    /** Reads a UTF-8 text, which then lies between {@link #start} and {@link #end}. False if it is null. */
    boolean text() {
        int code = code();
        if (code == BinaryWireCode.NULL) {
            return false;
        }
        if (code == BinaryWireCode.STRING_ANY) {
            start = take(stopBitLength());
        } else if (code >= BinaryWireCode.STRING_0) {
            start = take(code - BinaryWireCode.STRING_0);
        } else {
            throw new Malformed();
        }
        end = isAscii() ? at : joinSurrogates();
        return true;
    }

    private boolean isAscii() {
        long seen = 0;
        int i = start;
        for (; i + Long.BYTES <= at; i += Long.BYTES) {
            seen |= (long) LONGS.get(bytes, i);
        }
        for (; i < at; i++) {
            seen |= bytes[i];
        }
        return (seen & 0x8080_8080_8080_8080L) == 0;
    }

    /**
     * Chronicle encodes each half of a surrogate pair by itself, which is not UTF-8. Left so, a key with an emoji would
     * differ between a literal and a bound value. Rewrites the text in place and returns its new end.
     */
    private int joinSurrogates() {
        int out = start;
        for (int i = start; i < at; ) {
            if (i + 6 <= at && Character.isSurrogatePair(half(i), half(i + 3))) {
                byte[] joined = new String(new char[] {half(i), half(i + 3)}).getBytes(UTF_8);
                System.arraycopy(joined, 0, bytes, out, joined.length);
                out += joined.length;
                i += 6;
            } else {
                bytes[out++] = bytes[i++];
            }
        }
        return out;
    }

    private char half(int i) {
        return bytes[i] == (byte) 0xED ? (char) (0xD000 | (bytes[i + 1] & 0x3F) << 6 | (bytes[i + 2] & 0x3F)) : 0;
    }

    /** Reads a text that cannot be null. */
    WireFields requiredText() {
        if (!text()) {
            throw new Malformed();
        }
        return this;
    }

    /** Reads a byte array, which then lies between {@link #start} and {@link #end}. False if it is null. */
    boolean blob() {
        int length = blobLength();
        if (length >= 0) {
            item(length);
        }
        return length >= 0;
    }

    /** Steps into a byte array, and returns its length, or -1 if it is null. */
    int blobLength() {
        int length = switch (code()) {
            case BinaryWireCode.NULL -> -1;
            case BinaryWireCode.BYTES_LENGTH8 -> bytes[take(1)] & 0xFF;
            case BinaryWireCode.BYTES_LENGTH16 -> (short) SHORTS.get(bytes, take(2)) & 0xFFFF;
            case BinaryWireCode.BYTES_LENGTH32 -> (int) INTS.get(bytes, take(4));
            default -> throw new Malformed();
        };
        if (length == -1 || length == 0) {
            return length;
        }
        int type = bytes[take(1)] & 0xFF;
        if (type == BinaryWireCode.NULL) {
            take(length - 1);
            return -1;
        }
        if (type != BinaryWireCode.U8_ARRAY || length < 0) {
            throw new Malformed();
        }
        return length - 1;
    }

    /** Reads so many bytes, which then lie between {@link #start} and {@link #end}. */
    void item(int length) {
        start = take(length);
        end = at;
    }

    String uuid() {
        if (code() != BinaryWireCode.UUID) {
            throw new Malformed();
        }
        int from = take(UUID_BYTES);
        return new UUID((long) LONGS.get(bytes, from), (long) LONGS.get(bytes, from + Long.BYTES)).toString();
    }

    /** Checks that nothing is left, since a damaged length would otherwise hide the records behind it. */
    void finish() {
        skipPadding();
        if (unread() > 0) {
            throw new Malformed();
        }
        for (; at < limit; at++) {
            if (bytes[at] != 0) {
                throw new Malformed();
            }
        }
    }

    byte[] bytes() {
        return bytes;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    /** Whether the last text is the given one. */
    boolean is(byte[] text) {
        return end - start == text.length && Bytes.startsWith(bytes, start, end, text);
    }

    /** A copy of the last text or byte array. */
    byte[] copy() {
        return copy(end - start);
    }

    /** The same for a bound value. Once a document past the limit has given enough, only the start of a long one. */
    byte[] copyValue() {
        return copy(
                source == null
                        ? end - start
                        : (int) Math.min(end - start, Math.max(KEY_BYTES, LongRecords.KEPT_BYTES - copied)));
    }

    private byte[] copy(int length) {
        copied += length;
        if (hasCopied(LogEntry.MAX_BYTES)) {
            throw new Malformed(Reasons.TOO_LARGE);
        }
        return Arrays.copyOfRange(bytes, start, start + length);
    }

    private int code() {
        skipPadding();
        return bytes[take(1)] & 0xFF;
    }

    private long unread() {
        return source == null ? 0 : source.unread();
    }

    private void skipPadding() {
        if (source != null || (at < limit && (bytes[at] & 0xFE) == BinaryWireCode.PADDING32)) {
            skipRarePadding();
        }
    }

    /** Apart from its caller, which is then small enough to be inlined. */
    private void skipRarePadding() {
        if (source != null && limit - at < LOOKAHEAD_BYTES && unread() > 0) {
            limit = source.advance(limit - at, 0);
            at = 0;
        }
        while (at < limit && (bytes[at] & 0xFE) == BinaryWireCode.PADDING32) {
            if ((bytes[at++] & 0xFF) == BinaryWireCode.PADDING32) {
                take((int) INTS.get(bytes, take(4)));
            }
        }
    }

    private int stopBitLength() {
        int length = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte next = bytes[take(1)];
            length |= (next & 0x7F) << shift;
            if (next >= 0) {
                return length;
            }
        }
        throw new Malformed();
    }

    private int take(int count) {
        if (count < 0 || count > limit - at) {
            return takeBeyondWindow(count);
        }
        at += count;
        return at - count;
    }

    private int takeBeyondWindow(int count) {
        if (source == null || count < 0 || count > limit - at + unread()) {
            throw new Malformed();
        }
        limit = source.advance(limit - at, count);
        at = Math.min(count, limit);
        return 0;
    }
}
