package io.cqlens.probe.ring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * One thread's room for putting a record together, in the order of {@link RecordFormat}: {@link #begin}, {@link
 * #outcome}, {@link #caller}, and then each statement with its values.
 */
public final class RecordBuffer {
    private static final int USUAL_BYTES = 8 << 10;
    private static final int FLAGS_AT = RingHeader.RECORD_AT + Long.BYTES + 1;

    /** Enough to tell any kind of failure by its message. All names together fit in the usual room. */
    private static final int NAME_CHARS = 256;

    private static final byte[] NO_NAME = {};

    private final ByteBuffer usual = ByteBuffer.allocate(USUAL_BYTES);
    private ByteBuffer out = usual;
    private int maxBytes;
    private int statementsAt;
    private boolean tooLarge;

    /** @param maxBytes past this size the record loses its statements */
    public void begin(int maxBytes, long time, int type, int flags, int consistency, int pageSize, long timestamp) {
        this.maxBytes = maxBytes;
        tooLarge = false;
        release();
        out.position(RingHeader.RECORD_AT);
        out.putLong(time).put((byte) type).put((byte) flags).put((byte) consistency);
        out.putInt(pageSize).putLong(timestamp);
    }

    public void outcome(int millis, int rows, int errorCode, @Nullable String message) {
        out.putInt(millis).putInt(rows).putInt(errorCode);
        name(message);
    }

    /** The part of a record that is the same for all requests of a connection. */
    public static byte[] sender(
            byte[] address,
            @Nullable String role,
            @Nullable String driver,
            @Nullable String driverVersion,
            @Nullable String application,
            @Nullable String applicationVersion) {
        byte[][] fields = {
            address,
            encode(role),
            encode(driver),
            encode(driverVersion),
            encode(application),
            encode(applicationVersion)
        };
        int length = 0;
        for (byte[] field : fields) {
            length += Short.BYTES + field.length;
        }
        ByteBuffer sender = ByteBuffer.allocate(length);
        for (byte[] field : fields) {
            sender.putShort((short) field.length).put(field);
        }
        return sender.array();
    }

    /** @param sender from {@link #sender} */
    public void caller(@Nullable String keyspace, int port, byte[] sender) {
        name(keyspace);
        out.putShort((short) port).putShort((short) sender.length).put(sender);
        statementsAt = out.position();
        out.putInt(0);
    }

    /** @param values how many calls of {@link #value} or {@link #sizeOfValue} follow, or {@link RecordFormat#NO_VALUES} */
    public void statement(String text, int values) {
        // A text has at least a byte for each character, so a huge one is turned down without being encoded.
        if (hasRoom(text.length())) {
            byte[] bytes = text.getBytes(UTF_8);
            if (hasRoom(2L * Integer.BYTES + bytes.length)) {
                out.putInt(statementsAt, out.getInt(statementsAt) + 1);
                out.putInt(bytes.length).put(bytes).putInt(values);
            }
        }
    }

    /** Leaves the buffer's position alone, since the request is still using it. */
    public void value(@Nullable ByteBuffer value) {
        if (value == null) {
            if (hasRoom(Integer.BYTES)) {
                out.putInt(RecordFormat.NULL);
            }
        } else if (hasRoom((long) Integer.BYTES + value.remaining())) {
            out.putInt(value.remaining()).put(value.duplicate());
        }
    }

    /** @param elements those of a collection, else 0 */
    public void sizeOfValue(int bytes, int elements) {
        if (hasRoom(3L * Integer.BYTES)) {
            out.putInt(RecordFormat.SIZE_ONLY).putInt(bytes).putInt(elements);
        }
    }

    /** Lets go of the room that a large record took. */
    public void release() {
        out = usual;
    }

    /** The record after room for the frame's fields, up to the buffer's position. */
    ByteBuffer frame() {
        return out;
    }

    private boolean hasRoom(long bytes) {
        long needed = out.position() + bytes;
        if (!tooLarge && needed > maxBytes) {
            tooLarge = true;
            out.put(FLAGS_AT, (byte) (out.get(FLAGS_AT) | RecordFormat.TOO_LARGE));
            out.position(statementsAt);
            out.putInt(0);
        }
        if (!tooLarge && needed > out.capacity()) {
            int capacity = (int) Math.min(maxBytes, Math.max(needed + USUAL_BYTES, 2L * out.capacity()));
            out = ByteBuffer.allocate(capacity).put(out.array(), 0, out.position());
        }
        return !tooLarge;
    }

    private void name(@Nullable String name) {
        byte[] bytes = encode(name);
        out.putShort((short) bytes.length).put(bytes);
    }

    private static byte[] encode(@Nullable String name) {
        return name == null
                ? NO_NAME
                : name.substring(0, Math.min(name.length(), NAME_CHARS)).getBytes(UTF_8);
    }
}
