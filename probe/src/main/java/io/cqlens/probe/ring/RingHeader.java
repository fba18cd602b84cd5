package io.cqlens.probe.ring;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * The start of a ring file, which is written once and tells where everything else lies.
 *
 * <p>The rest of the file is divided into {@link #BLOCKS} equal places. The writer fills one block after another with
 * frames, and numbers the blocks from 0 without end, so block 4 overwrites block 0. A frame is:
 *
 * <pre>
 * int   CRC-32 of the rest of the frame
 * int   the length of the whole frame
 * long  the header's key plus the block's number
 * long  the record's number, from 1, which goes on across blocks and restarts
 * ...   the record, as {@link RecordFormat} describes it
 * </pre>
 *
 * Frames begin at multiples of 8. The checksum alone tells a whole frame from one that is half written or half
 * overwritten, so writer and reader share no lock and no counter. The random key keeps a client's value from passing
 * for a frame.
 */
public final class RingHeader {
    public static final String FILE_NAME = "requests.ring";

    /** While a file of this name lies beside the ring, the probe is off. */
    public static final String OFF_FILE = "off";

    public static final int VERSION = 1;
    public static final int BLOCKS = 4;

    /** The largest request that Cassandra accepts by default. */
    static final int MAX_FRAME_BYTES = 16 << 20;

    static final int BYTES = 128;
    static final int LENGTH_AT = 4;
    static final int STAMP_AT = 8;
    static final int NUMBER_AT = 16;
    static final int RECORD_AT = 24;
    static final int ALIGNMENT = 8;

    private static final byte[] SIGNATURE = "\0cqlens-ring".getBytes(US_ASCII);
    private static final int MIN_BLOCK_BYTES = 1 << 10;
    private static final int MAX_BLOCK_BYTES = 256 << 20;
    private static final int HOST_BYTES = 64;

    final int blockBytes;
    final long key;
    private final long id;
    private final long created;
    private final String host;

    RingHeader(int blockBytes, long key, long id, long created, String host) {
        this.blockBytes = blockBytes;
        this.key = key;
        this.id = id;
        this.created = created;
        this.host = host;
    }

    static RingHeader fresh(int blockBytes, String host) {
        SecureRandom random = new SecureRandom();
        return new RingHeader(blockBytes, random.nextLong(), random.nextLong(), System.currentTimeMillis(), host);
    }

    /** Whether these first bytes of a file are those of a ring, of any version. */
    public static boolean recognises(byte[] head) {
        return Arrays.equals(Arrays.copyOf(head, SIGNATURE.length), SIGNATURE);
    }

    /** @throws BadRingException unless the file is a whole ring of this version */
    public static RingHeader read(FileChannel file) throws IOException {
        ByteBuffer in = ByteBuffer.allocate(BYTES);
        if (file.read(in, 0) < BYTES || !recognises(in.array())) {
            throw BadRingException.damaged();
        }
        in.position(SIGNATURE.length);
        int version = in.getInt();
        if (version != VERSION) {
            throw BadRingException.ofVersion(version);
        }
        int blockBytes = in.getInt();
        long key = in.getLong();
        long id = in.getLong();
        long created = in.getLong();
        String host = new String(in.array(), in.position(), HOST_BYTES, US_ASCII).trim();
        RingHeader header = new RingHeader(blockBytes, key, id, created, host);
        if (!Arrays.equals(header.toBytes(), in.array())
                || blockBytes < MIN_BLOCK_BYTES
                || blockBytes > MAX_BLOCK_BYTES
                || blockBytes % ALIGNMENT != 0
                || file.size() != header.fileBytes()) {
            throw BadRingException.damaged();
        }
        return header;
    }

    byte[] toBytes() {
        ByteBuffer out = ByteBuffer.allocate(BYTES);
        out.put(SIGNATURE).putInt(VERSION).putInt(blockBytes);
        out.putLong(key).putLong(id).putLong(created);
        out.put(Arrays.copyOf(host.getBytes(US_ASCII), HOST_BYTES));
        out.putInt(BYTES - Integer.BYTES, checksum(out.array(), 0, BYTES - Integer.BYTES));
        return out.array();
    }

    /** Random, and the same for as long as the file exists. */
    public long id() {
        return id;
    }

    /** When the file was made, in epoch milliseconds. */
    public long created() {
        return created;
    }

    /** The address that the node had when the file was made, or empty. */
    public String host() {
        return host;
    }

    public int fileBytes() {
        return BYTES + BLOCKS * blockBytes;
    }

    int maxFrameBytes() {
        return Math.min(blockBytes / 2, MAX_FRAME_BYTES);
    }

    int startOf(long block) {
        return BYTES + (int) (block % BLOCKS) * blockBytes;
    }

    static int aligned(int length) {
        return (length + ALIGNMENT - 1) & -ALIGNMENT;
    }

    static int checksum(byte[] bytes, int from, int to) {
        CRC32 crc = new CRC32();
        crc.update(bytes, from, to - from);
        return (int) crc.getValue();
    }
}
