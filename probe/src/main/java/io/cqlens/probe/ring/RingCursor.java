package io.cqlens.probe.ring;

import static io.cqlens.probe.ring.RingHeader.ALIGNMENT;
import static io.cqlens.probe.ring.RingHeader.BLOCKS;
import static io.cqlens.probe.ring.RingHeader.LENGTH_AT;
import static io.cqlens.probe.ring.RingHeader.NUMBER_AT;
import static io.cqlens.probe.ring.RingHeader.RECORD_AT;
import static io.cqlens.probe.ring.RingHeader.STAMP_AT;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * Walks a ring's records in the order of their numbers, while they are being written and overwritten. Each frame is
 * copied before it is checked, so a record that it gives is whole and cannot change. It serves one thread.
 */
public final class RingCursor {
    private static final int USUAL_BYTES = 64 << 10;

    /** No ring gets this far, and sums of such numbers cannot overflow. */
    private static final long MAX_NUMBER = 1L << 60;

    private final RingHeader header;
    private final ByteBuffer file;
    private final byte[] usual = new byte[USUAL_BYTES];

    /** The frame that was last found to be whole. */
    private ByteBuffer frame = ByteBuffer.allocate(0);

    private long block;
    private int offset;
    private long number;
    private boolean beginsBlock;

    RingCursor(RingHeader header, ByteBuffer file) {
        this.header = header;
        this.file = file.duplicate();
    }

    /** A cursor before record 1. */
    public static RingCursor open(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            RingHeader header = RingHeader.read(channel);
            return new RingCursor(header, channel.map(FileChannel.MapMode.READ_ONLY, 0, header.fileBytes()));
        }
    }

    public RingHeader header() {
        return header;
    }

    /** Another cursor at the same place. */
    public RingCursor copy() {
        RingCursor copy = new RingCursor(header, file);
        copy.block = block;
        copy.offset = offset;
        copy.number = number;
        return copy;
    }

    /** The number of the record that it stands on, or 0. */
    public long number() {
        return number;
    }

    /** The record that it has just moved to, which is valid until the next call of any method. */
    public ByteBuffer record() {
        return ByteBuffer.wrap(frame.array(), RECORD_AT, frame.limit() - RECORD_AT);
    }

    /** Whether that record is the first of its block. */
    public boolean beginsBlock() {
        return beginsBlock;
    }

    /** Moves to the record with the next number, if that is whole. */
    public boolean next() {
        if (isWhole(block, offset) && frameNumber() == number + 1) {
            return moveTo(block, offset);
        }
        return isWhole(block + 1, 0) && frameNumber() == number + 1 && moveTo(block + 1, 0);
    }

    /** Moves to the first whole record with a higher number, if there is one. This can search two whole blocks. */
    public boolean seek() {
        long newest = newestBlock();
        // A block is known by its first frame. If that is not whole, the block after the newest has records too.
        for (long each = Math.max(block, newest - BLOCKS + 1); each <= newest + 1; each++) {
            long stamp = header.key + each;
            int start = header.startOf(each);
            for (int at = each == block ? offset : 0; at + RECORD_AT <= header.blockBytes; at += ALIGNMENT) {
                if (file.getLong(start + at + STAMP_AT) == stamp && isWhole(each, at) && frameNumber() > number) {
                    return moveTo(each, at);
                }
            }
        }
        return false;
    }

    /** Whether the writer has begun a later block than this cursor's. */
    public boolean isBehind() {
        return newestBlock() > block;
    }

    /** Whether the writer has begun to overwrite this cursor's block. */
    public boolean isLapped() {
        return newestBlock() >= block + BLOCKS;
    }

    /** Skips ahead to the start of the last block that begins with this record or an earlier one, if there is one. */
    public void skipToBlockOf(long record) {
        for (int place = 0; place < BLOCKS; place++) {
            long candidate = blockAt(place);
            if (candidate > block && isWhole(candidate, 0) && frameNumber() <= record && frameNumber() > number) {
                block = candidate;
                offset = 0;
                number = frameNumber() - 1;
            }
        }
    }

    /** Moves to the last record that is whole, or to about there if the ring is being written. */
    public void skipToEnd() {
        skipToBlockOf(Long.MAX_VALUE);
        long lastBlock = block + BLOCKS;
        while (block <= lastBlock) {
            long before = number;
            // A search that finds the very next record has met a live writer, and must not chase it.
            if (!next() && (!seek() || number == before + 1)) {
                return;
            }
        }
    }

    long block() {
        return block;
    }

    private long newestBlock() {
        long newest = block;
        for (int place = 0; place < BLOCKS; place++) {
            long candidate = blockAt(place);
            newest = candidate > newest && isWhole(candidate, 0) ? candidate : newest;
        }
        return newest;
    }

    /** The block that the first frame in a place claims to be of, or -1. */
    private long blockAt(int place) {
        long claimed = file.getLong(header.startOf(place) + STAMP_AT) - header.key;
        return claimed < MAX_NUMBER && claimed % BLOCKS == place ? claimed : -1;
    }

    private boolean isWhole(long inBlock, int at) {
        int start = header.startOf(inBlock) + at;
        long stamp = header.key + inBlock;
        if (inBlock < 0 || at + RECORD_AT > header.blockBytes || file.getLong(start + STAMP_AT) != stamp) {
            return false;
        }
        int length = file.getInt(start + LENGTH_AT);
        if (length < RECORD_AT || length > Math.min(header.maxFrameBytes(), header.blockBytes - at)) {
            return false;
        }
        byte[] bytes = length <= usual.length ? usual : new byte[length];
        file.position(start);
        file.get(bytes, 0, length);
        frame = ByteBuffer.wrap(bytes, 0, length);
        // The frame may have been replaced by a whole one of a later block since its stamp was read.
        return frame.getInt(0) == RingHeader.checksum(bytes, LENGTH_AT, length)
                && frame.getLong(STAMP_AT) == stamp
                && frameNumber() < MAX_NUMBER;
    }

    private long frameNumber() {
        return frame.getLong(NUMBER_AT);
    }

    private boolean moveTo(long inBlock, int at) {
        block = inBlock;
        offset = at + RingHeader.aligned(frame.limit());
        number = frameNumber();
        beginsBlock = at == 0;
        return true;
    }
}
