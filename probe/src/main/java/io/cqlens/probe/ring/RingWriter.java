package io.cqlens.probe.ring;

import static io.cqlens.probe.ring.RingHeader.LENGTH_AT;
import static io.cqlens.probe.ring.RingHeader.NUMBER_AT;
import static io.cqlens.probe.ring.RingHeader.STAMP_AT;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Appends records to a ring from any number of threads. No thread waits for another or for the reader: one
 * compare-and-set gives a record its number and its place, and the thread then copies it there.
 *
 * <p>A thread that stalls for a whole lap between the two writes over newer records. The reader finds those broken and
 * counts them as lost.
 */
public final class RingWriter {
    private static final long FULL = Long.MIN_VALUE;
    private static final long ONE_RECORD = 1L << Integer.SIZE;

    private static final class Block {
        final long number;
        final long recordsBefore;

        /** Its records in the high half and its bytes in the low one, with the sign set once it takes no more. */
        final AtomicLong claimed = new AtomicLong();

        Block(long number, long recordsBefore) {
            this.number = number;
            this.recordsBefore = recordsBefore;
        }
    }

    private final RingHeader header;
    private final ByteBuffer file;
    private final AtomicReference<Block> current;

    /** Goes on after whatever an earlier process wrote, in a new block, and leaves the others for the agent. */
    RingWriter(RingHeader header, ByteBuffer file) {
        this.header = header;
        this.file = file;
        RingCursor last = new RingCursor(header, file);
        last.skipToEnd();
        current = new AtomicReference<>(new Block(last.number() == 0 ? 0 : last.block() + 1, last.number()));
    }

    /** The most that a {@link RecordBuffer} may hold. */
    public int maxBytes() {
        return header.maxFrameBytes();
    }

    @SuppressWarnings("ByteBufferBackingArray") // A record's buffer is always the whole of its array.
    public void append(RecordBuffer record) {
        ByteBuffer frame = record.frame();
        int length = frame.position();
        if (length > maxBytes()) {
            throw new IllegalArgumentException("the record is larger than the ring takes");
        }
        int room = RingHeader.aligned(length);
        while (true) {
            Block block = requireNonNull(current.get());
            long claimed = block.claimed.get();
            int offset = (int) claimed;
            if (claimed < 0 || offset + room > header.blockBytes) {
                leave(block);
            } else if (block.claimed.compareAndSet(claimed, claimed + ONE_RECORD + room)) {
                frame.putInt(LENGTH_AT, length);
                frame.putLong(STAMP_AT, header.key + block.number);
                frame.putLong(NUMBER_AT, block.recordsBefore + claimed / ONE_RECORD + 1);
                frame.putInt(0, RingHeader.checksum(frame.array(), LENGTH_AT, length));
                ByteBuffer place = file.duplicate();
                place.position(header.startOf(block.number) + offset);
                place.put(frame.array(), 0, length);
                return;
            }
        }
    }

    /** Has the next record begin a block, and so a slice, which tells the agent that the time before is not covered. */
    public void markPause() {
        Block block = requireNonNull(current.get());
        if (block.claimed.get() != 0) {
            leave(block);
        }
    }

    /** Any number of threads may do this at once. They all work out the same next block, and one installs it. */
    private void leave(Block block) {
        long claimed = block.claimed.get();
        while (claimed >= 0 && !block.claimed.compareAndSet(claimed, claimed | FULL)) {
            claimed = block.claimed.get();
        }
        long records = (claimed & ~FULL) / ONE_RECORD;
        current.compareAndSet(block, new Block(block.number + 1, block.recordsBefore + records));
    }
}
